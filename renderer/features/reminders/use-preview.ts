import { useEffect, useRef, useState } from 'react';
import { SECOND } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { explain } from '../../i18n.ts';
import { NOTICEABLE_WAIT } from '../../ui/waiting.ts';

/** A rule that takes seconds to work out is asked about rarely, so that saving it need not wait. */
const REST_PER_WORK = 20;

/**
 * What `ask` makes of the text, or words to show in its place; null while there is no text, unless `always`. `ask` must
 * be stable. It asks again every second: "in 20 minutes" means a later time the longer the form stays open.
 */
export function usePreview<Preview>(
  text: string,
  ask: (text: string) => Promise<Preview>,
  always = false,
): Preview | string | null {
  const [preview, setPreview] = useState<Preview | string | null>(null);
  // One question at a time, so that text which has since been changed is never worked out.
  const asked = useRef(Promise.resolve());
  useEffect(() => {
    if (text.trim() === '' && !always) return setPreview(null);
    let current = true;
    let timer = setTimeout(() => setPreview(t('common.working')), NOTICEABLE_WAIT);
    const answer = async (): Promise<void> => {
      if (!current) return;
      const start = performance.now();
      const result = await ask(text).catch(explain);
      if (!current) return;
      setPreview(result);
      clearTimeout(timer);
      timer = setTimeout(refresh, Math.max(SECOND, (performance.now() - start) * REST_PER_WORK));
    };
    const refresh = (): void => {
      asked.current = asked.current.then(answer);
    };
    refresh();
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text, ask, always]);
  return preview;
}
