import { Marked } from 'marked';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { escapeMarkup } from '../../report/html/markup.ts';
import { Highlighted } from '../../report/html/view/code.tsx';

/** It knows no HTML, so a tag is text like any other. A link leads to the web or to another exercise, or is no link. */
const markdown = new Marked({
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens);
      const exercise = /^\.\.\/([^/.][^/]*)\/?(README\.md)?$/i.exec(href)?.[1];
      if (exercise) return `<a href="#${escapeMarkup(exercise)}">${text}</a>`;
      return /^https?:\/\//i.test(href)
        ? `<a href="${escapeMarkup(href)}" target="_blank" rel="noreferrer">${text}</a>`
        : text;
    },
    image: ({ text }) => `<i>${escapeMarkup(text)}</i>`,
  },
});

export function Markdown({ text }: { text: string }): VNode {
  const blocks = useMemo(
    () =>
      markdown.lexer(text).map((token, index) =>
        token.type === 'code' ? (
          <pre key={index}>
            <Highlighted text={token.text} language={token.lang} />
          </pre>
        ) : (
          <div key={index} dangerouslySetInnerHTML={{ __html: markdown.parser([token]) }} />
        ),
      ),
    [text],
  );
  return <div class="markdown">{blocks}</div>;
}
