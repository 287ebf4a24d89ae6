const PROMPT = /^\s*Flink SQL>/;

const CONTINUATION = /^>/;

const REPLY = /^\[INFO\] .*/;

/** Blanks the prompts and replies in a session that was copied from Flink's SQL client. Every column stays. */
export function withoutPrompts(text: string): string {
  const lines = text.split('\n');
  const first = lines.findIndex((line) => PROMPT.test(line));
  if (first < 0) return text;
  const blank = (part: string): string => ' '.repeat(part.length);
  const clean = (line: string): string => line.replace(CONTINUATION, blank).replace(PROMPT, blank).replace(REPLY, '');
  return lines.map((line, index) => (index < first ? line : clean(line))).join('\n');
}
