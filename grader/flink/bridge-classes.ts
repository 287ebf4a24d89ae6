import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cacheFolder } from '../course/cache.ts';
import { UsageError } from '../model/errors.ts';
import { FLINK_VERSION, type Installation } from './installation.ts';

/** The build copies this folder beside the bundle. */
const SOURCES = fileURLToPath(new URL('./java/', import.meta.url));

/** The folder that holds java/ compiled. It is named after the sources, so an upgrade compiles afresh. */
export function bridgeClasses(installation: Installation): string {
  const sources = readdirSync(SOURCES)
    .sort()
    .map((file) => join(SOURCES, file));
  const hash = createHash('sha256').update(FLINK_VERSION);
  for (const source of sources) hash.update(readFileSync(source));
  const folder = join(cacheFolder(), `flink-${hash.digest('hex').slice(0, 16)}`);
  if (existsSync(folder)) return folder;

  const draft = draftFolder();
  try {
    compile(installation, sources, draft);
    renameSync(draft, folder);
  } catch (error) {
    // Another grader may have got there first.
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

function draftFolder(): string {
  try {
    mkdirSync(cacheFolder(), { recursive: true });
    return mkdtempSync(join(cacheFolder(), 'draft-'));
  } catch {
    throw new UsageError(`Cannot write to ${cacheFolder()}. Set XDG_CACHE_HOME to a folder that you can write to.`);
  }
}

function compile({ java, jars }: Installation, sources: readonly string[], folder: string): void {
  const javac = ['-m', 'jdk.compiler/com.sun.tools.javac.Main'];
  const options = ['-nowarn', '-proc:none', '-source', '17', '-target', '17', '-d', folder];
  // The launcher expands the * of its own class path, which the compiler then inherits.
  const { status, stderr } = spawnSync(java, ['-cp', jars, ...javac, ...options, ...sources], { encoding: 'utf8' });
  if (status !== 0) throw new UsageError(`The bridge to Flink does not compile. Is FLINK_HOME complete?\n${stderr}`);
  const services = join(folder, 'META-INF', 'services');
  mkdirSync(services, { recursive: true });
  writeFileSync(join(services, 'org.apache.flink.table.factories.Factory'), 'ReplayConnector\n');
  writeFileSync(join(folder, 'log4j2.properties'), 'rootLogger.level = OFF\n');
}
