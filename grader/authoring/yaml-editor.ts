import { isCollection, isMap, isPair, isScalar, type ParsedNode, parseDocument, type YAMLMap } from 'yaml';

export type YamlPath = readonly (string | number)[];

export type Lists = readonly string[] | ReadonlyMap<string, readonly string[]>;

export function printLists(lists: Lists, quoted: (word: string) => string = String): string {
  if ('length' in lists) return `[${lists.map(quoted).join(', ')}]`;
  const key = (name: string): string => (/^\w+$/.test(name) ? quoted(name) : JSON.stringify(name));
  return `{ ${[...lists].map(([name, list]) => `${key(name)}: ${printLists(list, quoted)}`).join(', ')} }`;
}

interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Sets lists in a YAML file by splicing its text, so that every comment, blank line and quote elsewhere stays. */
export class YamlEditor {
  readonly #text: string;
  readonly #document: ReturnType<typeof parseDocument>;
  readonly #splices: Splice[] = [];

  constructor(text: string) {
    this.#text = text;
    this.#document = parseDocument(text);
  }

  get text(): string {
    return this.#splices
      .toSorted((a, b) => a.start - b.start)
      .reduceRight((text, splice) => text.slice(0, splice.start) + splice.text + text.slice(splice.end), this.#text);
  }

  /** Sets a list, or a map of lists. False where the path leads to no map that is written out there, as behind an alias. */
  setList(path: YamlPath, key: string, items: Lists): boolean {
    const found = this.#document.errors.length === 0 && this.#document.getIn(path, true);
    const map = isMap(found) ? (found as YAMLMap.Parsed) : undefined;
    const [first, last] = [map?.items[0], map?.items.at(-1)];
    if (!map || !first || !last) return false;
    const json = isScalar(first.key) && first.key.type === 'QUOTE_DOUBLE';
    const quoted = (word: string): string => (json ? `"${word}"` : word);
    const list = printLists(items, quoted);

    const old = map.items.find((pair) => isScalar(pair.key) && pair.key.value === key);
    if (old?.value) {
      const inBlock = isCollection(old.value) && !old.value.flow;
      const [start, text] = inBlock ? [old.key.range[1], `: ${list}`] : [old.value.range[0], list];
      this.#splices.push({ start, end: endOf(old.value), text });
      return true;
    }
    const end = endOf(last.value ?? last.key);
    const entry = `${quoted(key)}: ${list}`;
    if (map.flow) this.#splices.push({ start: end, end, text: `, ${entry}` });
    else this.#addLine(end, ' '.repeat(this.#columnOf(first.key.range[0])) + entry);
    return true;
  }

  /** After the line that holds `offset`, and so after its comment. */
  #addLine(offset: number, line: string): void {
    const newline = this.#text.includes('\r\n') ? '\r\n' : '\n';
    const found = this.#text.indexOf(newline, offset - newline.length);
    const end = found < 0 ? this.#text.length : found;
    this.#splices.push({ start: end, end, text: newline + line });
  }

  #columnOf(offset: number): number {
    return offset - this.#text.lastIndexOf('\n', offset) - 1;
  }
}

/** Where a node's last value ends. A block's own range takes in the comments that follow it. */
function endOf(node: ParsedNode): number {
  const last: unknown = isCollection(node) && !node.flow ? node.items.at(-1) : undefined;
  const inner = isPair(last) ? (last.value ?? last.key) : last;
  return inner ? endOf(inner as ParsedNode) : node.range[1];
}
