import { invalidRule } from '../rule.ts';
import { knownZone, requireZone } from '../zones.ts';

/** Letters that mean one place the world over. Those that name a season also give that season's offset in hours. */
const ABBREVIATIONS: Record<string, [zone: string, hours?: number]> = {
  et: ['America/New_York'],
  est: ['America/New_York', -5],
  edt: ['America/New_York', -4],
  ct: ['America/Chicago'],
  cdt: ['America/Chicago', -5],
  mt: ['America/Denver'],
  mst: ['America/Denver', -7],
  mdt: ['America/Denver', -6],
  pt: ['America/Los_Angeles'],
  pst: ['America/Los_Angeles', -8],
  pdt: ['America/Los_Angeles', -7],
  cet: ['Europe/Paris', 1],
  cest: ['Europe/Paris', 2],
  jst: ['Asia/Tokyo'],
  北京时间: ['Asia/Shanghai'],
};
const AREAS = 'africa|america|antarctica|arctic|asia|atlantic|australia|europe|indian|pacific|etc|us|canada';

export interface NamedZone {
  zone: string;
  /** The phrase without it. */
  rest: string;
  claim?: { text: string; hours: number };
}

function offsetZone(text: string, sign = '+', hours = '0', minutes = '00'): string {
  if (Number(hours) + Number(minutes) === 0) return 'UTC';
  return knownZone(`${sign}${hours.padStart(2, '0')}:${minutes}`) ?? requireZone(text);
}

/** The zone that a phrase names, if it names one. */
export function takeZone(text: string): NamedZone | undefined {
  const find = (pattern: string): RegExpExecArray | null =>
    new RegExp(`(?:\\bin )?[(\\[]?(?<![a-z/])(${pattern})(?![a-z])[)\\]]?(?: time\\b)?`, 'i').exec(text);
  const without = (match: RegExpExecArray): string => text.replace(match[0], ' ');

  const place = find(`(?:${AREAS})/[\\w/+-]+|[a-z]+/[a-z]+_[\\w/]+`);
  if (place) return { zone: requireZone(place[1] as string), rest: without(place) };
  const offset = find('(?:utc|gmt)(?: ?([+-]) ?(\\d{1,2})(?::?(\\d\\d))?)?');
  if (offset) return { zone: offsetZone(offset[1] as string, offset[2], offset[3], offset[4]), rest: without(offset) };
  const unclear = find('cst|ist|bst');
  if (unclear)
    throw invalidRule(`"${unclear[1]}" is the name of more than one zone. Use a name such as Europe/London.`);

  const letters = find(Object.keys(ABBREVIATIONS).join('|'));
  if (!letters) return undefined;
  const [zone, hours] = ABBREVIATIONS[(letters[1] as string).toLowerCase()] as [string, number?];
  return { zone, rest: without(letters), ...(hours !== undefined && { claim: { text: letters[1] as string, hours } }) };
}
