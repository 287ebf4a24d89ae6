import { expect, test } from 'vitest';
import { clip, inert, jsonDocument, oneLine, printable } from './printable.ts';

test('spells out what a terminal acts on, and keeps every script', () => {
  expect(printable('\x1b[2J\r\x9b\u202e\ud83d')).toBe('\\u001b[2J\\u000d\\u009b\\u202e\\ud83d');
  expect(printable('张伟\tمريم\n🙂')).toBe('张伟\tمريم\n🙂');
});

test('forms no workflow command, and leaves a cast alone', () => {
  expect(inert('a\n  ::error::b ##[group]\nx::INT')).toBe('a\n  : :error::b ## [group]\nx::INT');
  expect(oneLine('a\n::error::b')).toBe('a ::error::b');
});

test('JSON keeps the text exactly', () => {
  const text = '##[error]\x9b\u202e\n::x';
  expect(JSON.parse(jsonDocument({ text }))).toEqual({ text });
  expect(inert(jsonDocument({ text }))).toBe(jsonDocument({ text }));
});

test('clips between characters', () => {
  expect([clip('abc', 3), clip('abcd', 3), clip('a🙂b', 3), clip('a', 0)]).toEqual(['abc', 'ab…', 'a…', '']);
});
