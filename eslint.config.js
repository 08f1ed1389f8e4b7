import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "fuzz", "test-results", "model-check"] },
  js.configs.recommended,
  { files: ["public/**"], languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
  { files: ["*.js", "scripts/**"], languageOptions: { globals: globals.node } },
  // Tests run in Node, and send functions to the page.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
