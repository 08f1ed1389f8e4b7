// Reads just enough of a wasm file to tell which functions can be reached from which.
// The `linking` and `reloc` sections are described in WebAssembly/tool-conventions, Linking.md.

class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.at = 0;
  }

  number() {
    let [value, scale, byte] = [0, 1, 128];
    for (; byte >= 128; scale *= 128) value += ((byte = this.bytes[this.at++]) & 127) * scale;
    return value;
  }

  /** Bytes that follow their own length. */
  block() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  /** @template T @param {() => T} item */
  list(item) {
    return Array.from({ length: this.number() }, item);
  }

  /** Blocks that each follow an id, to the end. */
  *parts() {
    while (this.at < this.bytes.length) {
      const start = this.at;
      yield { id: this.number(), content: new Reader(this.block()), whole: this.bytes.subarray(start, this.at) };
    }
  }

  /** A segment's flags and its `i32.const` offset. */
  segmentStart() {
    if (this.number() === 2) this.number();
    return [this.number(), this.number(), this.number()][1];
  }
}

const [EXPORTS, ELEMENTS, CODE, DATA] = [7, 9, 10, 11];
const [FUNCTION_SYMBOL, DATA_SYMBOL, SECTION_SYMBOL, SYMBOL_TABLE] = [0, 1, 3, 8];
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];
const [TYPE_RELOCATION, RELOCATIONS_WITH_ADDEND] = [6, [3, 4, 5, 8, 9, 11, 21]];

/** Each section under its id, or its name if it is a custom one. @param {Buffer} wasm */
function sections(wasm) {
  return [...new Reader(wasm.subarray(8)).parts()].map((part) => ({ ...part, key: part.id || part.content.block().toString() }));
}

/** @param {Buffer} wasm @param {number | string} key */
function section(wasm, key) {
  const found = sections(wasm).find((part) => part.key === key);
  if (!found) throw new Error(`The wasm has no section ${key}`);
  return found.content;
}

/** @param {Buffer} wasm */
export function withoutLinkerSections(wasm) {
  const kept = sections(wasm).filter(({ key }) => !/^(linking|reloc\.)/.test(String(key)));
  return Buffer.concat([wasm.subarray(0, 8), ...kept.map(({ whole }) => whole)]);
}

/** The function in each slot of the table that pointers index. @param {Buffer} wasm */
export function table(wasm) {
  const elements = section(wasm, ELEMENTS);
  if (elements.number() !== 1 || elements.bytes[elements.at] !== 0) throw new Error("Expected one plain element segment");
  const first = elements.segmentStart();
  return new Map(elements.list(() => elements.number()).map((target, position) => [first + position, target]));
}

/** Where each function's code and each datum lies, with its name. @param {Buffer} wasm */
function symbols(wasm) {
  const [code, data, linking] = [section(wasm, CODE), section(wasm, DATA), section(wasm, "linking")];
  /** @param {Reader} reader */
  const span = (reader, length = reader.block().length) => [reader.at - length, reader.at];
  const bodies = code.list(() => span(code));
  const segments = data.list(() => (data.segmentStart(), span(data)));
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(wasm))).filter(({ kind }) => kind === "function").length;

  linking.number();
  const reader = /** @type {Reader} */ ([...linking.parts()].find(({ id }) => id === SYMBOL_TABLE)?.content);
  return reader.list(() => {
    const [kind, flags] = [reader.number(), reader.number()];
    const symbol = { name: "", target: -1, section: "", span: [0, 0] };
    if (kind === DATA_SYMBOL) {
      reader.block();
      if (flags & UNDEFINED) return symbol;
      const start = (segments[reader.number()]?.[0] ?? NaN) + reader.number();
      // Zeroed data has no segment, and refers to nothing.
      return { ...symbol, section: "DATA", span: [start, start + reader.number()] };
    }
    const index = reader.number();
    const name = kind !== SECTION_SYMBOL && (!(flags & UNDEFINED) || flags & EXPLICIT_NAME) ? reader.block().toString() : "";
    return kind === FUNCTION_SYMBOL ? { ...symbol, name, target: index, section: "CODE", span: bodies[index - imported] ?? [0, 0] } : symbol;
  });
}

/** The symbol that each place in a section refers to. @param {Buffer} wasm @param {string} name */
function references(wasm, name) {
  const reader = section(wasm, `reloc.${name}`);
  reader.number();
  const entries = reader.list(() => {
    const [type, offset, symbol] = [reader.number(), reader.number(), reader.number()];
    if (RELOCATIONS_WITH_ADDEND.includes(type)) reader.number();
    return { type, offset, symbol };
  });
  return new Map(entries.filter(({ type }) => type !== TYPE_RELOCATION).map(({ offset, symbol }) => [offset, symbol]));
}

/**
 * The table slots whose functions can only be reached through the function with this in its name.
 * @param {Buffer} wasm As the linker wrote it, with `--emit-relocs`.
 * @param {string} gate
 */
export function slotsBehind(wasm, gate) {
  const [all, exports] = [symbols(wasm), section(wasm, EXPORTS)];
  const kindsAndIndexes = exports.list(() => (exports.block(), [exports.number(), exports.number()]));
  const exported = new Set(kindsAndIndexes.filter(([kind]) => kind === FUNCTION_SYMBOL).map(([, index]) => index));
  /** @type {Record<string, Map<number, number>>} */
  const bySection = { CODE: references(wasm, "CODE"), DATA: references(wasm, "DATA") };
  /** @param {(name: string) => boolean} follows */
  const reach = (follows) => {
    const reached = new Set(all.filter(({ target }) => exported.has(target)));
    for (const { name, section, span } of reached) {
      if (!follows(name)) continue;
      for (let offset = span[0]; offset < span[1]; offset++) if (bySection[section].has(offset)) reached.add(all[Number(bySection[section].get(offset))]);
    }
    return new Set([...reached].map(({ target }) => target));
  };
  const [withGate, without] = [reach(() => true), reach((name) => !name.includes(gate))];
  return new Set([...table(wasm)].filter(([, target]) => withGate.has(target) && !without.has(target)).map(([slot]) => slot));
}
