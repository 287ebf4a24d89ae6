import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ExerciseInfo } from '../api.ts';
import { Markdown } from './markdown.tsx';

export function Lesson({ id, title, readme }: ExerciseInfo): VNode {
  return (
    <details class="lesson card" open>
      <summary>The lesson</summary>
      <Markdown text={readme || `# ${title}\n\n${id} has no README.`} />
    </details>
  );
}

/** One more at each click. The count lasts as long as the tab. */
export function Hints({ id, hints }: ExerciseInfo): VNode | null {
  const key = `hints ${id}`;
  const [shown, setShown] = useState(Number(sessionStorage.getItem(key)));
  const showNext = (): void => {
    sessionStorage.setItem(key, String(shown + 1));
    setShown(shown + 1);
  };
  if (hints.length === 0) return null;
  return (
    <div class="hints" aria-live="polite">
      {hints.slice(0, shown).map((hint, index) => (
        <div key={index} class="hint">
          <b>
            Hint {index + 1} of {hints.length}
          </b>
          <Markdown text={hint} />
        </div>
      ))}
      {shown < hints.length && (
        <button type="button" onClick={showNext}>
          {shown === 0 ? 'Show a hint' : 'Show the next hint'}
        </button>
      )}
    </div>
  );
}
