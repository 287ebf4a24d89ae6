import { at } from '../../../model/arrays.ts';
import { InvalidSubmission } from '../../../model/errors.ts';
import { DAY, SECOND } from '../../../model/time.ts';
import { type DataType, dataType, notNull } from '../../../model/types.ts';
import { floorTo, timeOfDay } from '../values/calendar.ts';
import { UTC } from '../values/time-zones.ts';
import { callOf, type Family, type SqlFunction, zoneOf } from './definition.ts';

function reading(type: DataType, read: (now: number) => number = (now) => now): SqlFunction {
  return {
    takes: '',
    readsClock: true,
    bind: (args, { name }) => (args.length === 0 ? { kind: 'call', name, args, type: notNull(type) } : undefined),
    compile(call) {
      const zone = type.kind === 'TIMESTAMP_LTZ' ? UTC : zoneOf(call);
      return (_, { processingTime }) => read(processingTime + zone(processingTime));
    },
  };
}

const INSTANT = dataType('TIMESTAMP_LTZ', 3);
const currentTime = reading(dataType('TIME'), (now) => floorTo(timeOfDay(now), SECOND));

export const clock: Family = {
  PROCTIME: reading({ ...INSTANT, timeAttribute: 'proctime' }),
  NOW: reading(INSTANT),
  CURRENT_TIMESTAMP: reading(INSTANT),
  CURRENT_ROW_TIMESTAMP: reading(INSTANT),
  LOCALTIMESTAMP: reading(dataType('TIMESTAMP', 3)),
  CURRENT_DATE: reading(dataType('DATE'), (now) => Math.floor(now / DAY)),
  CURRENT_TIME: currentTime,
  LOCALTIME: currentTime,
  CURRENT_WATERMARK: {
    takes: 'an event-time attribute',
    readsClock: true,
    bind(args, { name, place }) {
      if (args.length !== 1) return undefined;
      const { type } = at(args, 0);
      if (type.timeAttribute === 'rowtime') return callOf(name, args, dataType(type.kind, 3), true);
      throw new InvalidSubmission(
        'not-a-time-attribute',
        'CURRENT_WATERMARK needs an event-time attribute. Give it the column that the WATERMARK is declared for, unchanged.',
        place,
      );
    },
    compile:
      () =>
      (_, { watermark }) =>
        watermark > Number.MIN_SAFE_INTEGER ? watermark : null,
  },
};
