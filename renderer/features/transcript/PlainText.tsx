import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';

/** Chromium takes time in the square of a word's length to wrap it, so an endless one is given places to break. */
export function breakable(text: string): ReactNode {
  if (text.length < 2000) return text;
  // biome-ignore lint/suspicious/noArrayIndexKey: the pieces never move
  return text.split(/(\S{200})/u).map((piece, index) => (index % 2 === 0 ? piece : [piece, <wbr key={index} />]));
}

export function PlainText({ text }: { text: string }): ReactNode {
  return (
    <p className="user-text" dir="auto" data-text>
      {breakable(text)}
    </p>
  );
}

export function Omitted({ count }: { count: number }): ReactNode {
  return count > 0 && <p className="muted small">{t('transcript.omitted', { count })}</p>;
}
