import './section.css';
import { createContext, type ReactNode, use } from 'react';

/** One level lower where the sections stand under headings of their own. */
export const HeadingTag = createContext<'h2' | 'h3'>('h2');

export function Section({ title, hint, children }: { title: string; hint: string; children?: ReactNode }): ReactNode {
  const Heading = use(HeadingTag);
  return (
    <section className="setting" aria-label={title}>
      <Heading>{title}</Heading>
      <p className="muted">{hint}</p>
      {children}
    </section>
  );
}
