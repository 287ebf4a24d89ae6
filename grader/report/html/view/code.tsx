import type { VNode } from 'preact';
import { useFollow } from './scroll.ts';

const SQL_WORDS =
  'select|from|where|group|order|by|having|join|left|right|full|outer|inner|cross|on|as|and|or|not|in|is|null|between|' +
  'case|when|then|else|end|over|partition|with|create|table|view|insert|into|set|for|system_time|of|watermark|interval|' +
  'primary|key|enforced|distinct|union|all|limit|desc|asc|exists|qualify|rows|range|preceding|current|unbounded|' +
  'unnest|ordinality|match_recognize|measures|after|match|skip|past|pattern|within|define|execute|statement|begin';
const TS_WORDS =
  'import|export|default|type|interface|from|const|let|function|return|if|else|for|of|while|new|class|satisfies|' +
  'null|undefined|true|false|throw|continue|break';

/** Each has a group for each of `TOKEN_CLASSES`. */
const TOKENS = {
  sql: new RegExp(String.raw`(--.*|/\*[^]*?(?:\*/|$(?![^])))|('[^'\n]*')|\b(\d[\d.]*)\b|\b(${SQL_WORDS})\b`, 'gi'),
  ts: new RegExp(
    String.raw`(//.*|/\*[^]*?(?:\*/|$(?![^])))|('[^'\n]*'|"[^"\n]*")|\b(\d[\d._]*)\b|\b(${TS_WORDS})\b`,
    'g',
  ),
};
const TOKEN_CLASSES = ['tok-comment', 'tok-string', 'tok-number', 'tok-keyword'];

export function Highlighted({ text, language }: { text: string; language: string | undefined }): VNode {
  if (language !== 'sql' && language !== 'ts') return <>{text}</>;
  return <>{piecesOf(text, language).map(pieceNode)}</>;
}

/** A submission with its line numbers, and with the lines at fault marked. */
export function Listing({ file, source, faults }: { file: string; source: string; faults: readonly number[] }): VNode {
  const box = useFollow<HTMLDivElement>(`[data-line="${faults[0]}"]`, source);
  const lines: Piece[][] = [[]];
  for (const { text, kind } of piecesOf(source.trimEnd(), /\.ts\b/i.test(file) ? 'ts' : 'sql')) {
    for (const [index, part] of text.split('\n').entries()) {
      if (index > 0) lines.push([]);
      lines.at(-1)?.push({ text: part, kind });
    }
  }
  return (
    <figure class="listing">
      <figcaption>{file}</figcaption>
      <div class="scroll" ref={box}>
        {lines.map((pieces, index) => {
          const Line = faults.includes(index + 1) ? 'mark' : 'span';
          return (
            <Line key={index} class="line" data-line={index + 1}>
              <code>{pieces.map(pieceNode)}</code>
            </Line>
          );
        })}
      </div>
    </figure>
  );
}

interface Piece {
  readonly text: string;
  readonly kind?: string;
}

function piecesOf(text: string, language: keyof typeof TOKENS): Piece[] {
  // `split` gives the text between two tokens, and then each group.
  return text
    .split(TOKENS[language])
    .map((part, index) => ({ text: part, kind: TOKEN_CLASSES[(index % (TOKEN_CLASSES.length + 1)) - 1] }))
    .filter((piece) => piece.text);
}

function pieceNode({ text, kind }: Piece): VNode | string {
  return kind ? <span class={kind}>{text}</span> : text;
}
