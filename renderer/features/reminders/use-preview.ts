import { useEffect, useState } from 'react';
import { explain } from '../../i18n.ts';

/**
 * What `ask` makes of the text, or why it cannot; null while there is no text, unless `always`. `ask` must be stable.
 * It asks again every second: "in 20 minutes" means a later time the longer the form stays open.
 */
export function usePreview<Preview>(
  text: string,
  ask: (text: string) => Promise<Preview>,
  always = false,
): Preview | string | null {
  const [preview, setPreview] = useState<Preview | string | null>(null);
  useEffect(() => {
    if (text.trim() === '' && !always) return setPreview(null);
    let current = true;
    const refresh = async (): Promise<void> => {
      const result = await ask(text).catch(explain);
      if (current) setPreview(result);
    };
    void refresh();
    const timer = setInterval(refresh, 1000);
    return () => {
      current = false;
      clearInterval(timer);
    };
  }, [text, ask, always]);
  return preview;
}
