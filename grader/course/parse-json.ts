import { visit } from 'jsonc-parser';
import { MAX_YAML_DEPTH, MAX_YAML_VALUES } from './limits.ts';
import { type YamlContent, type YamlEntry, YamlNode, type YamlSource } from './yaml-node.ts';

class NotJson extends Error {}

/**
 * The same tree as `parseYaml` gives, ten times faster, for the long specs that programs write. Undefined for anything
 * but plain JSON within the limits: the YAML reader then takes the text, and has the better messages.
 */
export function parseJson(text: string, file: string): YamlNode | undefined {
  try {
    return /^\s*\{/.test(text) ? build(text, sourceOf(text, file)) : undefined;
  } catch (error) {
    if (error instanceof NotJson) return undefined;
    throw error;
  }
}

function build(text: string, source: YamlSource): YamlNode | undefined {
  /** What each unclosed bracket holds so far. An object's keys and values take turns. */
  const open: { offset: number; nodes: YamlNode[] }[] = [{ offset: 0, nodes: [] }];
  let count = 0;
  const add = (offset: number, content: YamlContent): void => {
    if (++count > MAX_YAML_VALUES) giveUp();
    open.at(-1)?.nodes.push(new YamlNode(source, offset, content));
  };
  const begin = (offset: number): void => {
    if (open.push({ offset, nodes: [] }) > MAX_YAML_DEPTH + 1) giveUp();
  };
  const end = (contentOf: (nodes: YamlNode[]) => YamlContent) => (): void => {
    const { offset, nodes } = open.pop() ?? giveUp();
    add(offset, contentOf(nodes));
  };
  const scalar = (value: unknown, offset: number, length: number): void =>
    add(offset, {
      type: 'scalar',
      text: typeof value === 'string' ? value : text.slice(offset, offset + length),
      value,
    });
  visit(
    text,
    {
      onObjectBegin: begin,
      onObjectEnd: end((nodes) => ({ type: 'map', entries: entriesOf(nodes) })),
      onArrayBegin: begin,
      onArrayEnd: end((items) => ({ type: 'list', items })),
      onObjectProperty: scalar,
      onLiteralValue: scalar,
      onError: giveUp,
    },
    { disallowComments: true },
  );
  return open[0]?.nodes[0];
}

function entriesOf(nodes: readonly YamlNode[]): YamlEntry[] {
  const entries = nodes.flatMap((value, index) => {
    const key = index % 2 === 1 && nodes[index - 1];
    return key ? [{ name: key.text(), key, value }] : [];
  });
  return new Set(entries.map(({ name }) => name)).size < entries.length ? giveUp() : entries;
}

function giveUp(): never {
  throw new NotJson();
}

function sourceOf(text: string, file: string): YamlSource {
  return {
    file,
    placeOf(offset) {
      const before = text.slice(0, offset);
      return { line: before.split('\n').length, column: offset - before.lastIndexOf('\n') };
    },
  };
}
