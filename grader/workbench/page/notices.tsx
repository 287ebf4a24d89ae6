import type { VNode } from 'preact';
import { Prose } from '../../report/html/view/prose.tsx';
import type { Synced } from './synced.ts';

export function ProblemNote({ problem }: { problem: string | undefined }): VNode | null {
  return problem ? (
    <p class="message why error" role="alert">
      <Prose text={problem} />
    </p>
  ) : null;
}

/** Why a file is not what the student has just typed. */
export function FileNotices<T>({ file }: { file: Synced<T> }): VNode {
  return (
    <>
      <ProblemNote problem={file.problem} />
      {file.displaced !== undefined && (
        <div class="why conflict" role="alert">
          <p>
            {file.stored?.file} was changed elsewhere as you typed, so your last edit was not saved. This is the file as
            it is now.
          </p>
          <button type="button" onClick={() => file.settleConflict(false)}>
            Keep the file
          </button>{' '}
          <button type="button" onClick={() => file.settleConflict(true)}>
            Replace it with my version
          </button>
        </div>
      )}
    </>
  );
}
