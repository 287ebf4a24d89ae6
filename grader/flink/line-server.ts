import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { timeOut } from '../model/time-out.ts';

const KEPT_ERROR_OUTPUT = 2000;

/** The process ended, or was ended, without an answer. */
export class NoAnswer extends Error {
  /** False where it never got as far as its greeting. */
  readonly started: boolean;

  constructor(message: string, started: boolean) {
    super(message);
    this.started = started;
  }
}

interface Running {
  readonly child: ChildProcessWithoutNullStreams;
  readonly lines: AsyncIterator<string>;
  errors: string;
  started: boolean;
}

/**
 * A child process that prints one line of JSON when it is ready, and then one for each line that it reads.
 * It is started on demand, again after it hangs or dies, and keeps this process alive only while it owes an answer.
 */
export class LineServer {
  readonly #spawn: () => ChildProcessWithoutNullStreams;
  readonly #startLimit: number;
  #running: Running | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(spawn: () => ChildProcessWithoutNullStreams, startLimit: number) {
    this.#spawn = spawn;
    this.#startLimit = startLimit;
  }

  /** Requests take turns, and the time limit starts with the turn. */
  ask(line: string, timeLimit: number): Promise<string> {
    const answer = this.#queue.then(async () => {
      const running = await this.#ready();
      running.child.stdin.write(`${line}\n`);
      return this.#nextLine(running, timeLimit);
    });
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  async #ready(): Promise<Running> {
    if (this.#running?.child.exitCode === null && this.#running.child.signalCode === null) return this.#running;
    const child = this.#spawn();
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    const running: Running = { child, lines, errors: '', started: false };
    const note = (text: unknown): void => {
      running.errors = `${running.errors}${text}`.slice(-KEPT_ERROR_OUTPUT);
    };
    child.on('error', note).unref();
    child.stdin.on('error', note);
    child.stderr.on('data', note);
    for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).unref();
    await this.#nextLine(running, this.#startLimit);
    running.started = true;
    this.#running = running;
    return running;
  }

  async #nextLine(running: Running, timeLimit: number): Promise<string> {
    let late = false;
    const cancel = timeOut(timeLimit, () => {
      late = true;
      running.child.kill('SIGKILL');
    });
    try {
      // The JVM prints its own warnings among the answers.
      for (let next = await running.lines.next(); !next.done; next = await running.lines.next()) {
        if (next.value.startsWith('{') && !late) return next.value;
      }
    } finally {
      cancel();
    }
    this.#running = undefined;
    running.child.kill('SIGKILL');
    const reason = late ? `gave no answer within ${Math.round(timeLimit / 1000)} s` : 'stopped';
    throw new NoAnswer(running.started ? reason : `${reason}\n${running.errors}`.trim(), running.started);
  }
}
