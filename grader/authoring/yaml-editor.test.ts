import { expect, test } from 'vitest';
import { YamlEditor } from './yaml-editor.ts';

function withKinds(text) {
  const editor = new YamlEditor(text);
  return editor.setList([0], 'kinds', ['+I', '-D']) && editor.text;
}

test.each([
  ['a flow map', '- { a: 007 }  # note\n', '- { a: 007, kinds: [+I, -D] }  # note\n'],
  ['an old list', '- kinds: [ +U ]  # note\n  a: 1\n', '- kinds: [+I, -D]  # note\n  a: 1\n'],
  ['an old list on several lines', '- kinds:\n    - +U\n  a: 1\n', '- kinds: [+I, -D]\n  a: 1\n'],
  [
    'a block map, with comments after it',
    '- events:\n    - { a: 1.10 } # one\n\n# Next\n- b: 2\n',
    '- events:\n    - { a: 1.10 } # one\n  kinds: [+I, -D]\n\n# Next\n- b: 2\n',
  ],
  ['a block of text', '- name: |\n    long\n- b: 2\n', '- name: |\n    long\n  kinds: [+I, -D]\n- b: 2\n'],
  ['CRLF', '- a: 1\r\n- b: 2\r\n', '- a: 1\r\n  kinds: [+I, -D]\r\n- b: 2\r\n'],
  ['a last line with no end', '- a: 1', '- a: 1\n  kinds: [+I, -D]'],
  ['JSON', '[{"a": 1}]', '[{"a": 1, "kinds": ["+I", "-D"]}]'],
])('keeps the layout of %s', (_, before, after) => {
  expect(withKinds(before)).toBe(after);
});

test('does not edit through an alias, which would change every use', () => {
  expect(new YamlEditor('- &one { a: 1 }\n- *one\n').setList([1], 'kinds', [])).toBe(false);
});
