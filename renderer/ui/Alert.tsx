import './controls.css';
import { CircleAlert, Info } from 'lucide-react';
import type { ReactNode } from 'react';

export function Alert({ error = false, children }: { error?: boolean; children: ReactNode }): ReactNode {
  return (
    <div role="alert" className={error ? 'alert error' : 'alert'}>
      {error ? <CircleAlert /> : <Info />}
      <div className="grow">{children}</div>
    </div>
  );
}
