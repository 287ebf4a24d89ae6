import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from './parse-json.ts';
import { parseYaml } from './parse-yaml.ts';

function outline(node) {
  if (node.isList) return [node.location, node.items().map(outline)];
  if (node.isMap) return [node.location, node.entries().map(({ key, value }) => [outline(key), outline(value)])];
  return [node.location, node.text(), node.isNull];
}

test('gives the same texts and places as the YAML reader', () => {
  const property = fc.property(fc.jsonValue({ maxDepth: 4 }), fc.nat(2), (value, indent) => {
    const text = JSON.stringify({ value }, null, indent);
    expect(outline(parseJson(text, 'f'))).toEqual(outline(parseYaml(text, 'f')));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each(['{"a": 007}', '{"a": [1,]}', '{"a": 1, "a": 2}', '{a: 1}', '{"a": "b', '{"a": 1} # note', '{"a" 1}'])(
  'leaves %s to the YAML reader',
  (text) => {
    expect(parseJson(text, 'f')).toBeUndefined();
  },
);
