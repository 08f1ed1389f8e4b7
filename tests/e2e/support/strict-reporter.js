// Fails the run if a test was skipped, so that a green run always means that everything was checked.

export default class StrictReporter {
  skipped = [];

  onTestEnd(test, result) {
    if (result.status === "skipped" || test.expectedStatus !== "passed") this.skipped.push(test.title);
  }

  onEnd() {
    if (this.skipped.length === 0) return;
    console.error(`Skipped tests count as failures:\n${this.skipped.join("\n")}`);
    return { status: "failed" };
  }

  printsToStdio = () => false;
}
