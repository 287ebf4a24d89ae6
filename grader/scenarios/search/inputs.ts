import { unescape as percentDecoded } from 'node:querystring';
import type { Scenario, Spec } from '../../course/exercise.ts';
import { Random } from '../../model/random.ts';
import { Recent } from '../../model/recent.ts';
import type { Probe, ProbeKind, ProbeName } from './probe.ts';
import { timeProbe, waitProbe } from './time-probes.ts';
import { alikeProbe, collisionProbe, constantProbe, edgeProbe, largeProbe } from './value-probes.ts';
import { volumeProbe } from './volume-probe.ts';
import { type World, worldOf } from './world.ts';

const KINDS: Readonly<Record<ProbeName, ProbeKind>> = {
  constants: constantProbe,
  edges: edgeProbe,
  'look-alikes': alikeProbe,
  collisions: collisionProbe,
  large: largeProbe,
  times: timeProbe,
  wait: waitProbe,
  volume: volumeProbe,
};

const PREFIX = 'searched-';

/** An updating result can hide an earlier fault. An append-only one holds all that was ever emitted. */
const STOPS = 4;

/** A class shares the inputs that its answers have in common, and so their batch answers. */
const KEPT_EVENTS = 150_000;
const kept = new WeakMap<World, Recent<Scenario>>();

export function inputOf(world: World, seed: number, { name, aim }: Probe): Scenario {
  const inputs = kept.get(world) ?? new Recent<Scenario>(KEPT_EVENTS);
  kept.set(world, inputs);
  const key = JSON.stringify([seed, name, aim]);
  const known = inputs.get(key);
  if (known) return known;
  const scenario: Scenario = {
    name: PREFIX + name,
    origin: 'searched',
    events: KINDS[name].events(world, aim, new Random(key)),
    disorder: world.recipe.disorder,
    stops: world.spec.output.mode === 'append' ? 0 : STOPS,
    searched: {
      id: `${PREFIX}${name}:${aim.map(encodeURIComponent).join().replaceAll('%3A', ':')}`,
      // Few inputs are ever shown.
      get allowed() {
        return KINDS[name].allowed(world, aim);
      },
    },
  };
  return inputs.set(key, scenario, scenario.events.length);
}

export function narrowerProbes(world: World, { name, aim }: Probe): Probe[] {
  return (KINDS[name].narrower?.(world, aim) ?? []).map((narrow) => ({ name, aim: narrow }));
}

/** Makes a searched input again from its id. */
export async function inputWithId(spec: Spec, seed: number, id: string): Promise<Scenario | undefined> {
  const probe = probeWithId(id);
  return probe && inputOf(await worldOf(spec), seed, probe);
}

export function probeWithId(id: string): Probe | undefined {
  const name = (Object.keys(KINDS) as ProbeName[]).find((kind) => id.startsWith(`${PREFIX}${kind}:`));
  const aim = id.slice(id.indexOf(':') + 1).split(',');
  return name && { name, aim: aim.map((part) => percentDecoded(part)) };
}
