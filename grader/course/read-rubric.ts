import { checkSchema } from './check-schema.ts';
import { sha256 } from './decode.ts';
import { type CheckName, type CheckRule, checksOf, type Rubric, type Spec } from './exercise.ts';
import { readScenarios } from './read-scenarios.ts';
import { readYaml } from './read-yaml.ts';
import { validateRubric } from './validators.generated.js';
import type { YamlNode } from './yaml-node.ts';

/** Throws a `UsageError` that names `file`, the line and the fix. */
export function readRubric(content: Uint8Array | string, spec: Spec, file: string = 'rubric.yaml'): Rubric {
  return readYaml(content, file, (root) => {
    checkSchema(root, validateRubric);
    const [checks, hidden, starter] = [root.get('checks'), root.get('hidden'), root.get('starter')];
    if (spec.accepts.includes('changelog'))
      hidden?.fail('Nobody can predict a scenario that is hidden. Move it to the spec.');
    return {
      checks: checks ? readRules(checks, spec) : {},
      hints: itemsOf(root, 'hints').map((hint) => hint.text().trim()),
      hidden: hidden ? readScenarios(hidden, spec, 'hidden') : [],
      ...(starter && {
        starter: {
          fails: itemsOf(starter, 'fails').map((name) => readCheckName(name, spec)),
          diagnosis: itemsOf(starter, 'diagnosis').map((code) => code.text()),
        },
      }),
      equivalent: itemsOf(root, 'equivalent').map((item) => ({
        mutant: item.need('mutant').text(),
        reason: item.need('reason').text().trim(),
      })),
      sha256: sha256(content),
    };
  });
}

function readRules(node: YamlNode, spec: Spec): Partial<Record<CheckName, CheckRule>> {
  const rules: Partial<Record<CheckName, CheckRule>> = {};
  for (const { key, value } of node.entries()) {
    const name = readCheckName(key, spec);
    const needsNode = value.get('needs');
    const needs = needsNode && readCheckName(needsNode, spec);
    if (needs === name) needsNode?.fail('A check cannot need itself. Name another, or remove `needs`.');
    rules[name] = { points: value.need('points').integer(), ...(needs && { needs }) };
  }
  const absent = checksOf(spec).find((name) => !rules[name]);
  if (absent) node.fail(`The \`${absent}\` check has no points. Add \`${absent}: { points: 0 }\`, or more.`);
  return rules;
}

function readCheckName(node: YamlNode, spec: Spec): CheckName {
  const name = checksOf(spec).find((check) => check === node.text());
  return name ?? node.fail('The spec does not ask for the state check. Add `state: {}` to the spec, or remove this.');
}

function itemsOf(node: YamlNode, key: string): readonly YamlNode[] {
  return node.get(key)?.items() ?? [];
}
