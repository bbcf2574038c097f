import { MONTH_NAMES, WEEKDAY_NAMES } from '../../schedule/names.ts';

const UNITS: Record<string, string> = { day: '天', hour: '小时', minute: '分钟', second: '秒' };
const AMOUNT = /(\d{1,16}) (day|hour|minute|second)s?/g;
const DURATION = new RegExp(`^(?:${AMOUNT.source} ?){1,4}$`);
const DATE = /^(?:([A-Z][a-z]+),? )?(\d\d?) ([A-Z][a-z]+) (\d+)(?: at ([\d:]+))?(?: \((\S+)\))?$/;

function weekday(name: string): string | undefined {
  const index = WEEKDAY_NAMES.indexOf(name);
  return index < 0 ? undefined : `星期${'一二三四五六日'[index]}`;
}

/** Reads what `describeDate` and `describeInstant` write. */
function date(text: string): string | undefined {
  const [, dayName = '', day, monthName = '', year, time, zone] = DATE.exec(text) ?? [];
  const month = MONTH_NAMES.indexOf(monthName) + 1;
  if (month === 0) return undefined;
  return `${year}年${month}月${day}日${weekday(dayName) ?? ''}${time ? ` ${time}` : ''}${zone ? `（${zone}）` : ''}`;
}

function duration(text: string): string | undefined {
  return DURATION.test(text) ? text.replace(AMOUNT, (_, amount, unit) => `${amount} ${UNITS[unit]}`) : undefined;
}

/**
 * A placeholder's name, less any digit at its end, says what it holds. Undefined means that the value is not of that
 * kind, and so the template does not fit after all.
 */
export function valueInChinese(
  name: string,
  value: string,
  translate: (message: string) => string | undefined,
): string | undefined {
  switch (name.replace(/\d$/, '')) {
    case 'cause':
      return translate(value) ?? value;
    // For templates whose own words are too few to tell them from other text.
    case 'known':
      return translate(value);
    case 'n':
      return /^\d[\d,.]*$/.test(value) ? value : undefined;
    case 'date':
      return date(value) ?? value;
    case 'weekday':
      return weekday(value);
    case 'duration':
      return duration(value);
    // A path, or a session in the store or in a file.
    case 'place':
      return value.replace(/^Session (\S+) in (.+)$/s, '$2 中的会话 $1').replace(/^Session (?=\S+$)/, '会话 ');
    default:
      return value;
  }
}
