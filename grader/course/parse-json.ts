import { MAX_YAML_DEPTH, MAX_YAML_VALUES } from './limits.ts';
import { type YamlContent, type YamlEntry, YamlNode, type YamlSource } from './yaml-node.ts';

/** A string that holds no escape, the start of one that does, a number or keyword, or any other character. */
const TOKEN = /\s*("[^"\\\n]*"|-?\d[\d.eE+-]*|true|false|null|.)/y;

class NotJson extends Error {}

/**
 * The same tree as `parseYaml` gives, ten times faster, for the long specs that programs write. Undefined for anything
 * but plain JSON within the limits: the YAML reader then takes the text, and has the better messages.
 */
export function parseJson(text: string, file: string): YamlNode | undefined {
  try {
    return /^\s*\{/.test(text) ? new JsonReader(text, file).document() : undefined;
  } catch (error) {
    if (error instanceof NotJson || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

class JsonReader {
  readonly #text: string;
  readonly #source: YamlSource;
  #end = 0;
  #values = 0;

  constructor(text: string, file: string) {
    this.#text = text;
    this.#source = {
      file,
      placeOf(offset) {
        let [line, start] = [1, 0];
        for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', start))
          [line, start] = [line + 1, at + 1];
        return { line, column: offset - start + 1 };
      },
    };
  }

  document(): YamlNode | undefined {
    const root = this.#value(this.#next(), 0);
    return this.#text.slice(this.#end).trim() === '' ? root : undefined;
  }

  #next(): string {
    TOKEN.lastIndex = this.#end;
    const token = TOKEN.exec(this.#text)?.[1];
    if (token === undefined) throw new NotJson();
    const start = TOKEN.lastIndex - token.length;
    this.#end = TOKEN.lastIndex;
    if (token !== '"') return token;
    while (this.#end < this.#text.length && this.#text[this.#end] !== '"')
      this.#end += this.#text[this.#end] === '\\' ? 2 : 1;
    return this.#text.slice(start, ++this.#end);
  }

  #value(token: string, depth: number): YamlNode {
    if (depth > MAX_YAML_DEPTH || ++this.#values > MAX_YAML_VALUES) throw new NotJson();
    return new YamlNode(this.#source, this.#end - token.length, this.#content(token, depth + 1));
  }

  #content(token: string, depth: number): YamlContent {
    if (token === '[') return { type: 'list', items: this.#until(']', (first) => this.#value(first, depth)) };
    if (token === '{') {
      const entries = this.#until('}', (first) => this.#entry(first, depth));
      if (new Set(entries.map(({ name }) => name)).size < entries.length) throw new NotJson();
      return { type: 'map', entries };
    }
    const value: unknown = JSON.parse(token);
    return { type: 'scalar', text: typeof value === 'string' ? value : token, value };
  }

  #entry(first: string, depth: number): YamlEntry {
    if (!first.startsWith('"')) throw new NotJson();
    const key = this.#value(first, depth);
    if (this.#next() !== ':') throw new NotJson();
    return { name: key.text(), key, value: this.#value(this.#next(), depth) };
  }

  #until<T>(closer: string, read: (first: string) => T): T[] {
    const items: T[] = [];
    for (let token = this.#next(); token !== closer; token = this.#next()) {
      if (items.length > 0 && token !== ',') throw new NotJson();
      items.push(read(items.length > 0 ? this.#next() : token));
    }
    return items;
  }
}
