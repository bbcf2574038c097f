import { t } from 'i18next';
import { type ReactNode, useState } from 'react';
import { DAY } from '../../../shared/instants.ts';
import { useZone } from '../../stores/settings.ts';
import { Field, SelectField } from '../../ui/Field.tsx';
import { dateIn } from '../../ui/time-words.ts';
import { type Picked, phraseFor, REPEAT_UNITS } from './picked-phrase.ts';

const UNPICKED: Picked = { date: '', time: '', repeat: 'never', every: '1', ending: 'never', endDate: '', count: '10' };

export function TimeControls({ when, onPick }: { when: string; onPick(phrase: string): void }): ReactNode {
  const zone = useZone();
  const [last, setLast] = useState({ picked: UNPICKED, phrase: '' });
  // Once the field says something else, the controls no longer describe it.
  const picked = last.phrase === when ? last.picked : UNPICKED;
  const pick = (change: Partial<Picked>): void => {
    const next = { ...picked, ...change };
    const date = next.date || dateIn(Date.now() + (next.repeat === 'never' && !change.time ? DAY : 0), zone);
    // What is being typed into a control is left alone; only the phrase fills in for it.
    const phrase = phraseFor({ ...next, date, time: next.time || '09:00', endDate: next.endDate || date });
    setLast({ picked: next, phrase });
    onPick(phrase);
  };
  const unit = REPEAT_UNITS[picked.repeat];
  const repeats = (Object.keys(REPEAT_UNITS) as Picked['repeat'][]).map(
    (name) => [name, t(`controls.repeats.${name}`)] as const,
  );
  const endings = (['never', 'date', 'count'] as const).map((name) => [name, t(`controls.endings.${name}`)] as const);
  return (
    <>
      <div className="field-row">
        <Field type="date" label={t('controls.date')} value={picked.date} onChange={(date) => pick({ date })} />
        <Field type="time" label={t('controls.time')} value={picked.time} onChange={(time) => pick({ time })} />
        <SelectField
          label={t('controls.repeat')}
          value={picked.repeat}
          options={repeats}
          onChange={(repeat) => pick({ repeat })}
        />
      </div>
      {picked.repeat !== 'never' && (
        <div className="field-row">
          {unit && (
            <Field
              type="number"
              label={t(`controls.every.${unit}`)}
              value={picked.every}
              onChange={(every) => pick({ every })}
            />
          )}
          <SelectField
            label={t('controls.ends')}
            value={picked.ending}
            options={endings}
            onChange={(ending) => pick({ ending })}
          />
          {picked.ending === 'date' && (
            <Field
              type="date"
              label={t('controls.endDate')}
              value={picked.endDate}
              onChange={(endDate) => pick({ endDate })}
            />
          )}
          {picked.ending === 'count' && (
            <Field
              type="number"
              label={t('controls.count')}
              value={picked.count}
              onChange={(count) => pick({ count })}
            />
          )}
        </div>
      )}
    </>
  );
}
