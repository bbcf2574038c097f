import { worded } from '../../../shared/locales/wording.ts';
import type { RruleParts } from '../../../shared/schedule/rrule-parts.ts';
import { invalidRule } from '../../../shared/schedule/rule.ts';

/** Extensions, defaults spelt out, and what writers put for "not set". */
const SAYS_NOTHING = /^(|X-.*|[A-Z]+=|RSCALE=GREGORIAN|SKIP=OMIT|INTERVAL=0+|COUNT=-1)$/;

/** A rule's parts, without the untidiness that leaves its meaning plain. Their values are checked later. */
export function tidyRrule(text: string): RruleParts {
  const parts: RruleParts = {};
  for (const part of text
    .toUpperCase()
    .replace(/[\s\\"]|^RRULE:/g, '')
    .split(';')) {
    const [, name = '', list = ''] = /^([^=]*)=?(.*)$/.exec(part) ?? [];
    if (SAYS_NOTHING.test(part)) continue;
    const items = list.split(',').filter(Boolean).join();
    const value = name === 'UNTIL' ? tidyUntil(items) : items;
    if (!value || (parts[name] ?? value) !== value)
      throw invalidRule(worded('times.notUnderstoodPart', { text: part }));
    parts[name] = value;
  }
  if (parts.UNTIL && Number(parts.COUNT) === 0) delete parts.COUNT;
  return parts;
}

function tidyUntil(text: string): string {
  return text
    .replace(/[-:]|\.\d+/g, '')
    .replace(/(?<=^\d{8})Z$/, '')
    .replace(/(?<=T\d{4})(?=Z?$)/, '00');
}

export function isSameRrule(left: RruleParts, right: RruleParts): boolean {
  const spelt = (parts: RruleParts): string =>
    Object.entries({ INTERVAL: '1', WKST: 'MO', ...parts })
      .map(([name, value]) => `${name}=${value.split(',').sort()}`)
      .sort()
      .join(';');
  return spelt(left) === spelt(right);
}
