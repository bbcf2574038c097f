import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toIso } from '../../shared/instants.ts';
import { SEEDED } from '../support/seeded.ts';

test('an instant is written exactly as Date writes it', async () => {
  const dates = fc.oneof(
    fc.date({ noInvalidDate: true }),
    fc.date({ min: new Date(-1e12), max: new Date(4e12), noInvalidDate: true }),
  );
  await fc.assert(
    fc.property(dates, (date) => void expect(toIso(date.getTime())).toBe(date.toISOString())),
    SEEDED(10_000),
  );
  expect(() => toIso(Number.NaN)).toThrow(RangeError);
});
