import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { folderOf } from '../../gradebook/testing/downloads.ts';

/** Runs a composite action's own steps as GitHub's runner does: in bash, with its environment files. */
export function runAction(action: string, workspace: string, given: Record<string, string> = {}) {
  const { inputs, outputs, runs } = parse(readFileSync(join(action, 'action.yml'), 'utf8'));
  const temporary = folderOf({ output: '', summary: '' });
  const files = { GITHUB_OUTPUT: join(temporary, 'output'), GITHUB_STEP_SUMMARY: join(temporary, 'summary') };
  const expand = (text: string) =>
    text.replace(/\$\{\{ inputs\.([\w-]+) \}\}/, (_, name) => given[name] ?? inputs[name].default);

  let [status, log] = [0, ''];
  for (const { run, env = {} } of runs.steps) {
    const own = Object.fromEntries(Object.entries(env).map(([name, value]) => [name, expand(value)]));
    const step = spawnSync('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', run], {
      cwd: workspace,
      env: { ...process.env, ...own, ...files, GITHUB_ACTION_PATH: action, GITHUB_WORKSPACE: workspace },
      encoding: 'utf8',
    });
    [status, log] = [step.status, log + step.stdout + step.stderr];
    if (status !== 0) break;
  }
  const written = readFileSync(files.GITHUB_OUTPUT, 'utf8');
  const outputOf = ({ value }) => new RegExp(`^${/outputs\.([\w-]+)/.exec(value)[1]}=(.*)$`, 'm').exec(written)?.[1];
  return {
    status,
    log,
    summary: readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
    outputs: Object.fromEntries(Object.entries(outputs).map(([name, output]) => [name, outputOf(output)])),
  };
}
