import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Unsupported, UsageError } from '../model/errors.ts';
import { bridgeClasses } from './bridge-classes.ts';
import { findInstallation } from './installation.ts';
import { HEAP_MEGABYTES, TIME_LIMIT, TIME_PER_EVENT } from './limits.ts';
import { LineServer, NoAnswer } from './line-server.ts';
import type { Transport } from './protocol.ts';

const JAVA_OPTIONS = [
  `-Xmx${HEAP_MEGABYTES}m`,
  '-XX:+ExitOnOutOfMemoryError',
  // A replay is short, so a quick start counts for more than peak speed.
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-XX:ReservedCodeCacheSize=256m',
  '-Duser.timezone=UTC',
  '-Duser.language=en',
  '-Duser.country=US',
  '-Dfile.encoding=UTF-8',
  '--add-opens=java.base/java.util=ALL-UNNAMED',
  '--add-opens=java.base/java.lang=ALL-UNNAMED',
];

/** All that the JVM gets of our environment: no secret, and no Flink or Java configuration. */
const INHERITED = /^(?:PATH|SystemRoot|LANG|LC_ALL)$/i;

const server = new LineServer(startJvm, TIME_LIMIT);

/** Asks this process's one JVM. */
export const askJvm: Transport = async (request) => {
  try {
    const timeLimit = TIME_LIMIT + TIME_PER_EVENT * (request.events?.length ?? 0);
    return JSON.parse(await server.ask(JSON.stringify(request), timeLimit));
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw error;
    if (!error.started) throw new UsageError(`Flink did not start. Check FLINK_HOME and Java: it ${error.message}`);
    throw new Unsupported(`Flink ${error.message} on this query, and was restarted.`);
  }
};

/** Should this process be killed before its exit handler runs, the JVM sees its input close and halts. */
function startJvm(): ChildProcessWithoutNullStreams {
  const installation = findInstallation();
  const classPath = [bridgeClasses(installation), installation.jars].join(delimiter);
  const scratch = mkdtempSync(join(tmpdir(), 'rowkind-flink-'));
  const folders = [`-Djava.io.tmpdir=${scratch}`, `-Drowkind.scratch=${scratch}`];
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
  const child = spawn(installation.java, [...JAVA_OPTIONS, ...folders, '-cp', classPath, 'Server'], { env });
  const cleanUp = (): void => {
    process.off('exit', cleanUp);
    child.kill('SIGKILL');
    try {
      rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // Windows holds the files of a dying process; they are in the system's temporary folder.
    }
  };
  process.on('exit', cleanUp);
  return child.on('exit', cleanUp);
}
