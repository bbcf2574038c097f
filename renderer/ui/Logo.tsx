import type { ReactNode } from 'react';

export function Logo({ size }: { size: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 24 24" aria-hidden="true">
      <path d="M6 2h8l7 7v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V5a3 3 0 0 1 3-3z" fill="var(--accent)" />
      <path d="M14 2l7 7h-5a2 2 0 0 1-2-2z" fill="var(--page)" opacity="0.6" />
    </svg>
  );
}
