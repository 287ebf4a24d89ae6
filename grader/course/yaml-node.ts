import { type Place, UsageError } from '../model/errors.ts';
import { parseBoolean } from '../model/parse-value.ts';

/** A message may quote a value, of any length. */
const LONGEST_MESSAGE = 2000;

export interface YamlSource {
  readonly file: string;
  placeOf(offset: number): Place;
}

export interface YamlEntry {
  readonly name: string;
  readonly key: YamlNode;
  readonly value: YamlNode;
}

export type YamlContent =
  /** `text` is as typed, and `value` is what YAML makes of it. */
  | { readonly type: 'scalar'; readonly text: string; readonly value: unknown }
  | { readonly type: 'list'; readonly items: readonly YamlNode[] }
  | { readonly type: 'map'; readonly entries: readonly YamlEntry[] };

/** A value in a YAML file that knows its text as typed, and its place for an error. */
export class YamlNode {
  readonly #source: YamlSource;
  readonly #offset: number;
  readonly #content: YamlContent;

  constructor(source: YamlSource, offset: number, content: YamlContent) {
    this.#source = source;
    this.#offset = offset;
    this.#content = content;
  }

  get isNull(): boolean {
    return this.#content.type === 'scalar' && this.#content.value === null;
  }

  get isList(): boolean {
    return this.#content.type === 'list';
  }

  get isMap(): boolean {
    return this.#content.type === 'map';
  }

  get file(): string {
    return this.#source.file;
  }

  /** `file:line:column` */
  get location(): string {
    const { line, column } = this.#source.placeOf(this.#offset);
    return `${this.#source.file}:${line}:${column}`;
  }

  /** The message gives the reason and the fix. */
  fail(message: string): never {
    throw new UsageError(`${this.location}: ${message.slice(0, LONGEST_MESSAGE)}`);
  }

  get(name: string): YamlNode | undefined {
    return this.entries().find((entry) => entry.name === name)?.value;
  }

  need(name: string): YamlNode {
    return this.get(name) ?? this.fail(`\`${name}\` is missing here. Add it.`);
  }

  entries(): readonly YamlEntry[] {
    return this.#content.type === 'map' ? this.#content.entries : this.fail('Write `key: value` pairs here.');
  }

  items(): readonly YamlNode[] {
    return this.#content.type === 'list' ? this.#content.items : this.fail('Write a list here, such as [a, b].');
  }

  text(): string {
    if (this.#content.type === 'scalar') return this.#content.text;
    return this.fail('Write one value here, not a list or a map. Text that holds `: `, `[` or `{` needs quotes.');
  }

  integer(): number {
    const value = Number(this.text());
    return this.text().trim() !== '' && Number.isSafeInteger(value) ? value : this.fail('Write a whole number here.');
  }

  boolean(): boolean {
    return parseBoolean(this.text()) ?? this.fail('Write true or false here.');
  }

  /** As plain data, for a JSON Schema to validate. */
  data(): unknown {
    const content = this.#content;
    if (content.type === 'list') return content.items.map((item) => item.data());
    if (content.type === 'map') return Object.fromEntries(content.entries.map((e) => [e.name, e.value.data()]));
    return typeof content.value === 'string' ? (parseBoolean(content.value) ?? content.value) : content.value;
  }
}
