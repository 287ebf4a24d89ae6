import { syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { type Extension, type Text, Transaction } from '@codemirror/state';
import { classHighlighter } from '@lezer/highlight';
import { basicSetup, EditorView } from 'codemirror';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Something to say at a place in the text. */
export interface Remark {
  readonly severity: Diagnostic['severity'];
  readonly message: string;
  readonly line: number;
  readonly column?: number;
}

interface Props {
  readonly label: string;
  readonly text: string;
  /** Read once. */
  readonly language: () => Extension;
  /** Absent while those on show are of an older text: they then move with the edits. */
  readonly remarks?: readonly Remark[];
  readonly onEdit: (text: string) => void;
}

export function Editor({ label, text, language, remarks, onEdit }: Props): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((one) => one.annotation(Transaction.remote))) onEdit(state.doc.toString());
    });
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        basicSetup,
        language(),
        syntaxHighlighting(classHighlighter),
        lintGutter(),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label }),
        listener,
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || editor.state.doc.toString() === text) return;
    const anchor = Math.min(editor.state.selection.main.head, text.length);
    const changes = { from: 0, to: editor.state.doc.length, insert: text };
    editor.dispatch({ changes, selection: { anchor }, annotations: Transaction.remote.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && remarks)
      editor.dispatch(
        setDiagnostics(
          editor.state,
          remarks.map((remark) => diagnosticOf(remark, editor.state.doc)),
        ),
      );
  }, [remarks]);

  return <div class="editor" ref={parent} />;
}

/** An error covers the word at its column, and a cause its whole line. */
function diagnosticOf({ severity, message, line: number, column }: Remark, doc: Text): Diagnostic {
  const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
  if (severity !== 'error' || column === undefined) {
    return { severity, message, from: line.to - line.text.trimStart().length, to: line.to };
  }
  const offset = Math.min(column - 1, line.length);
  const word = /^(?:[\w$]+(?:\.[\w$]+)*|\S)?/.exec(line.text.slice(offset))?.[0] ?? '';
  return { severity, message, from: line.from + offset, to: line.from + offset + word.length };
}
