import { Paperclip } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { call } from '../../api.ts';
import { orReport } from '../../stores/toasts.ts';
import { useTranscript } from '../../stores/transcript.ts';

/** An image that came with the log is shown. Anything else is only named. */
export function Attachment({ name, imageId }: { name: string; imageId?: string }): ReactNode {
  const sessionId = useTranscript((state) => state.sessionId);
  const [source, setSource] = useState<string | null>(null);
  useEffect(() => {
    if (sessionId && imageId) orReport(call('session.image', { sessionId, id: imageId }).then(setSource));
  }, [sessionId, imageId]);
  if (source) return <img className="attached-image" src={source} alt={name} />;
  return (
    <p className="row muted">
      <Paperclip />
      <span className="one-line">{name}</span>
    </p>
  );
}
