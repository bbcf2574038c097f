import { type ReactNode, useEffect, useState } from 'react';
import { messageOf } from '../../../shared/errors.ts';
import type { RulePreview } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';

/** Asks again every second: "in 20 minutes" means a later time the longer the form stays open. */
function usePreview(when: string, zone: string | undefined): RulePreview | string | null {
  const [preview, setPreview] = useState<RulePreview | string | null>(null);
  useEffect(() => {
    let current = true;
    const refresh = async (): Promise<void> => {
      const result = when.trim() ? await call('reminder.preview', { when, zone }).catch(messageOf) : null;
      if (current) setPreview(result);
    };
    void refresh();
    const timer = setInterval(refresh, 1000);
    return () => {
      current = false;
      clearInterval(timer);
    };
  }, [when, zone]);
  return preview;
}

export function RulePreviewBox({ when, zone }: { when: string; zone?: string }): ReactNode {
  const preview = usePreview(when, zone);
  if (preview === null) return null;
  if (typeof preview === 'string') return <p className="rule-preview muted">{preview}</p>;
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: 'full', timeStyle: 'medium', timeZone: preview.zone });
  return (
    <div className="rule-preview">
      <p>
        <strong>{preview.description}</strong> <span className="muted">· {preview.zone}</span>
      </p>
      <ol className="plain-list">
        {preview.next.map((instant) => (
          <li key={instant}>{format.format(new Date(instant))}</li>
        ))}
      </ol>
    </div>
  );
}
