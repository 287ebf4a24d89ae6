import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ExerciseReport } from '../../../../grading/report.ts';
import type { GridRow } from '../../page-data.ts';
import { ExerciseView } from '../exercise.tsx';
import { SubmissionPath } from '../prose.tsx';
import { Deductions } from '../student-page.tsx';
import { Name, type Position } from './grid.tsx';
import { unpackReport } from './reports.ts';

interface Props {
  readonly rows: readonly GridRow[];
  readonly blocks: readonly string[];
  readonly position: Position;
  readonly onMove: (position: Position) => void;
  readonly onClose: () => void;
}

/** One cell's report. The next student is the next in the grid, as it is sorted and filtered. */
export function ReportDialog({ rows, blocks, position, onMove, onClose }: Props): VNode {
  const { row, column } = position;
  const student = rows[row];
  const number = student?.cells[column]?.report;
  const dialog = useRef<HTMLDialogElement>(null);
  const [loaded, setLoaded] = useState<{ number: number; exercise: ExerciseReport }>();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    let wanted = true;
    if (number !== undefined)
      unpackReport(blocks, number).then((exercise) => wanted && setLoaded({ number, exercise }));
    return () => {
      wanted = false;
    };
  }, [blocks, number]);

  const move = (by: number, label: string): VNode => (
    <button
      type="button"
      aria-disabled={!rows[row + by]}
      onClick={() => rows[row + by] && onMove({ row: row + by, column })}
    >
      {label}
    </button>
  );
  return (
    <dialog ref={dialog} aria-labelledby="whose" onClose={onClose}>
      <header>
        <h2 id="whose">{student && <Name {...student} />}</h2>
        {move(-1, '↑ Previous student')}
        {move(1, '↓ Next student')}
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </header>
      {student && <Deductions {...student} />}
      {student && loaded && loaded.number === number && (
        <StudentWork key={row} student={student.student} exercise={loaded.exercise} />
      )}
    </dialog>
  );
}

/** An answer that came in an archive has no path. It can be saved, under the name that its replay command has. */
function StudentWork({ student, exercise }: { student: string; exercise: ExerciseReport }): VNode {
  const { id, submission, source } = exercise;
  const file = `answer-${student}-${id}.${submission?.language}`.replace(/[^\p{L}\p{N}.-]/gu, '_');
  return (
    <SubmissionPath.Provider value={submission?.path ?? file}>
      <ExerciseView exercise={exercise} />
      {source && !submission?.path && (
        <p class="quiet">
          To replay this answer, first{' '}
          <a href={URL.createObjectURL(new Blob([source]))} download={file}>
            save it as {file}
          </a>
          .
        </p>
      )}
    </SubmissionPath.Provider>
  );
}
