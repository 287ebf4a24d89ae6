import type { ErrorObject, ValidateFunction } from 'ajv';
import { at } from '../model/arrays.ts';
import { suggest } from '../model/suggest.ts';
import type { YamlNode } from './yaml-node.ts';

const TYPE_WORDS: Readonly<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'a map',
  string: 'text',
};

/** Throws the first way in which a file departs from its JSON Schema. The top-level keys in `optional` may be absent. */
export function checkSchema(root: YamlNode, validate: ValidateFunction, optional: readonly string[] = []): void {
  if (!root.isMap) root.fail('The file must hold `key: value` pairs, starting with `version: 1`.');
  if (validate(root.data())) return;
  const errors = (validate.errors ?? []).filter(
    ({ instancePath, schemaPath, params }) =>
      // Which of a spec's keys go together is for its reader to say, in better words.
      schemaPath !== '#/anyOf' &&
      !(instancePath === '' && optional.includes(params.missingProperty)) &&
      !/\/(oneOf|anyOf)\/\d/.test(schemaPath),
  );
  // A misspelt key also leaves the right one missing, and the misspelling is the better thing to show.
  const error = errors.find(({ keyword }) => keyword === 'additionalProperties') ?? errors[0];
  if (error) explain(root, error);
}

function explain(root: YamlNode, { keyword, instancePath, params, parentSchema, message }: ErrorObject): never {
  let [node, name] = [root, 'The file'];
  for (const step of instancePath.split('/').slice(1)) {
    const key = step.replaceAll('~1', '/').replaceAll('~0', '~');
    name = node.isList ? 'This item' : `\`${key}\``;
    node = node.isList ? at(node.items(), Number(key)) : node.need(key);
  }
  const fail = (text: string, description = parentSchema?.description ?? ''): never =>
    node.fail(`${text} ${description}`.trim());
  switch (keyword) {
    case 'additionalProperties': {
      const unknown: string = params.additionalProperty;
      const key = node.entries().find((entry) => entry.name === unknown)?.key ?? node;
      return key.fail(`\`${unknown}\` is not a key here. ${suggest(unknown, Object.keys(parentSchema?.properties))}`);
    }
    case 'required':
      return fail(
        `\`${params.missingProperty}\` is missing. Add it.`,
        parentSchema?.properties?.[params.missingProperty]?.description,
      );
    case 'enum': {
      const allowed = params.allowedValues.map(String);
      if (node.isList || node.isMap || node.isNull) return node.fail(`${name} must be one of: ${allowed.join(', ')}.`);
      return node.fail(`${name} cannot be \`${node.text()}\`. ${suggest(node.text(), allowed)}`);
    }
    case 'type': {
      const types = String(params.type).split(',');
      return fail(`${name} must be ${types.map((type) => TYPE_WORDS[type] ?? type).join(' or ')}.`);
    }
    case 'minLength':
    case 'minItems':
    case 'minProperties': {
      // Inside { }, the comma of DECIMAL(10, 2) starts a new entry.
      if (/^`\s*\d+\)/.test(name)) return node.fail('A comma cut this type in two. Inside { }, put it in quotes.');
      return fail(params.limit === 1 ? `${name} is empty.` : `${name} ${message}.`);
    }
    case 'oneOf':
    case 'anyOf':
      return fail(`${name} has none of the allowed forms.`);
    default:
      return fail(`${name} ${message}.`);
  }
}
