import { useEffect, useRef, useState } from 'react';
import { SECOND } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { explain } from '../../i18n.ts';
import { useAnswer } from '../../queries.ts';
import { NOTICEABLE_WAIT } from '../../ui/waiting.ts';

/** A rule that takes seconds to work out is asked about rarely, so that saving it need not wait. */
const REST_PER_WORK = 20;

/**
 * What `ask` makes of the text, or words to show in its place; null while there is no text. `key` is whatever else the
 * answer depends on. It asks again every second: "in 20 minutes" means a later time the longer the line stays.
 */
export function usePreview<Preview>(
  text: string,
  key: unknown[],
  ask: () => Promise<Preview>,
): Preview | string | null {
  const enabled = text.trim() !== '';
  const took = useRef(0);
  const timed = async (): Promise<Preview | string> => {
    const start = performance.now();
    const result = await ask().catch(explain);
    took.current = performance.now() - start;
    return result;
  };
  const { answer, isBehind } = useAnswer<Preview | string | null>(
    ['preview', enabled && text, ...key],
    enabled ? timed : async () => null,
    { keepsLast: true, refetchInterval: () => enabled && Math.max(SECOND, took.current * REST_PER_WORK) },
  );
  const [slowFor, setSlowFor] = useState<string>();
  const isWaiting = enabled && (isBehind || answer === undefined);
  useEffect(() => {
    const timer = isWaiting ? setTimeout(() => setSlowFor(text), NOTICEABLE_WAIT) : undefined;
    return () => clearTimeout(timer);
  }, [isWaiting, text]);
  if (!enabled) return null;
  return isWaiting && slowFor === text ? t('common.working') : (answer ?? null);
}
