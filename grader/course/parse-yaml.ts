import { Composer, type CST, isAlias, isMap, isSeq, Lexer, LineCounter, type ParsedNode, Parser } from 'yaml';
import { UsageError } from '../model/errors.ts';
import { MAX_YAML_ALIASES, MAX_YAML_DEPTH, MAX_YAML_TOKENS, MAX_YAML_VALUES } from './limits.ts';
import { type YamlContent, type YamlEntry, YamlNode, type YamlSource } from './yaml-node.ts';

const FIXES: Readonly<Record<string, string>> = {
  BAD_INDENT: 'Line it up with its neighbours, and close every `[` and `{` above it.',
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put text that holds `: ` in quotes.',
  MISSING_CHAR: 'Check the quotes, brackets, commas and indentation on this line and the one above.',
  TAB_AS_INDENT: 'Indent with spaces.',
};

/** Parses one YAML document, within the limits on nesting and aliases. */
export function parseYaml(text: string, file: string): YamlNode {
  const lines = new LineCounter();
  lines.addNewLine(0);
  const source: YamlSource = {
    file,
    placeOf(offset) {
      const { line, col } = lines.linePos(offset);
      return { line, column: col };
    },
  };
  // The library's own check of repeated keys is quadratic.
  const composer = new Composer({ uniqueKeys: false });
  const documents = [...composer.compose(tokens(text, new Parser(lines.addNewLine), source), true, text.length)];
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) {
    const fix = FIXES[error.code] ?? 'Check the punctuation here, and put text with special characters in quotes.';
    failAt(source, error.pos[0], `This is not valid YAML: ${error.message.slice(0, 200)}. ${fix}`);
  }
  const [root, second] = documents.flatMap(({ contents }) =>
    contents && contents.range[1] > contents.range[0] ? [contents] : [],
  );
  if (!root) return failAt(source, 0, 'The file is empty. It starts with `version: 1`.');
  if (second) failAt(source, second.range[0], 'A second YAML document starts here. Remove the `---` above it.');
  return new TreeBuilder(source).build(root, 0, 0);
}

function* tokens(text: string, parser: Parser, source: YamlSource): Generator<CST.Token> {
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++count > MAX_YAML_TOKENS) failAt(source, parser.offset, TOO_LONG);
    for (const token of parser.next(lexeme)) {
      yield token;
      if (token.type === 'error') return;
    }
    if (parser.stack.length > MAX_YAML_DEPTH) failAt(source, parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

const TOO_LONG = `The file has more than ${MAX_YAML_TOKENS} tokens. Use fewer events, or write it as JSON.`;
const TOO_DEEP = `This is nested more than ${MAX_YAML_DEPTH} deep. Check for brackets that are never closed.`;

function failAt(source: YamlSource, offset: number, message: string): never {
  const { line, column } = source.placeOf(offset);
  throw new UsageError(`${source.file}:${line}:${column}: ${message}`);
}

/** Expands aliases and merge keys, counting what they would cost. */
class TreeBuilder {
  readonly #source: YamlSource;
  readonly #anchors = new Map<string, { node: YamlNode; values: number; height: number }>();
  #values = 0;
  #aliases = 0;
  #deepest = 0;

  constructor(source: YamlSource) {
    this.#source = source;
  }

  build(node: ParsedNode | null, fallbackOffset: number, depth: number): YamlNode {
    const offset = node?.range[0] ?? fallbackOffset;
    if (isAlias(node)) return this.#expand(node.source, offset, depth);
    const [valuesBefore, deepestBefore] = [this.#values++, this.#deepest];
    this.#deepest = depth;
    const built = new YamlNode(this.#source, offset, this.#content(node, offset, depth + 1));
    if (node?.anchor) {
      const [values, height] = [this.#values - valuesBefore, this.#deepest - depth];
      this.#anchors.set(node.anchor, { node: built, values, height });
    }
    this.#deepest = Math.max(this.#deepest, deepestBefore);
    return built;
  }

  #expand(name: string, offset: number, depth: number): YamlNode {
    const fail = (message: string): never => failAt(this.#source, offset, message);
    const anchor =
      this.#anchors.get(name) ?? fail(`No anchor &${name} ends before this alias. Define it first, or quote the text.`);
    this.#values += anchor.values;
    this.#deepest = Math.max(this.#deepest, depth + anchor.height);
    if (++this.#aliases > MAX_YAML_ALIASES) fail(`The file has more than ${MAX_YAML_ALIASES} aliases. Use fewer.`);
    if (this.#values > MAX_YAML_VALUES) fail(`The aliases expand to more than ${MAX_YAML_VALUES} values. Use fewer.`);
    if (this.#deepest > MAX_YAML_DEPTH) fail(TOO_DEEP);
    return anchor.node;
  }

  #content(node: ParsedNode | null, offset: number, depth: number): YamlContent {
    if (isSeq(node)) return { type: 'list', items: node.items.map((item) => this.#item(item, offset, depth)) };
    if (!isMap(node)) {
      return { type: 'scalar', text: node?.source ?? '', value: node && 'value' in node ? node.value : null };
    }
    const entries = new Map<string, YamlEntry>();
    const merged: YamlEntry[] = [];
    for (const pair of node.items) {
      const key = this.build(pair.key, offset, depth);
      const value = this.build(pair.value, pair.key?.range[0] ?? offset, depth);
      const name = key.text();
      if (entries.has(name)) key.fail(`\`${name}\` is given twice. Keep one.`);
      if (name !== '<<') entries.set(name, { name, key, value });
      else for (const map of value.isList ? value.items() : [value]) for (const e of map.entries()) merged.push(e);
    }
    const inherited = new Map<string, YamlEntry>();
    for (const entry of merged) if (!inherited.has(entry.name)) inherited.set(entry.name, entry);
    return { type: 'map', entries: [...new Map([...inherited, ...entries]).values()] };
  }

  /** Under the tags !!pairs and !!omap, a list's items are bare pairs. */
  #item(item: ParsedNode | null, offset: number, depth: number): YamlNode {
    if (item && !item.range) failAt(this.#source, offset, 'Write a plain list here, with no tag.');
    return this.build(item, offset, depth);
  }
}
