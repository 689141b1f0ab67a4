import { type ReactNode, useRef, useState } from 'react';
import { uploadFile } from '../api/files.js';
import { Progress } from '../parts/Progress.js';

/** Sends files one after another and gives their ids; a file that was sent before is not sent again. */
export function useUploader(): { upload: (files: File[]) => Promise<string[]>; progress: ReactNode } {
  const known = useRef(new WeakMap<File, string>());
  const [state, setState] = useState<{ step: string; progress: number; stop: AbortController } | null>(null);

  async function upload(files: File[]): Promise<string[]> {
    const stop = new AbortController();
    const wanted = files.filter((file) => !known.current.has(file));
    const total = wanted.reduce((sum, { size }) => sum + size, 0) || 1;
    let done = 0;
    try {
      for (const file of wanted) {
        const onSent = (bytes: number): void =>
          setState({ step: `Sending ${file.name}`, progress: (done + bytes) / total, stop });
        onSent(0);
        known.current.set(file, await uploadFile(file, { onSent, signal: stop.signal }));
        done += file.size;
      }
    } catch (error) {
      throw stop.signal.aborted ? new Error('The upload was cancelled.') : error;
    } finally {
      setState(null);
    }
    return files.map((file) => known.current.get(file)!);
  }

  return {
    upload,
    progress: state && (
      <Progress task={{ ...state, status: 'RUNNING' }} onCancel={() => Promise.resolve(state.stop.abort())} />
    ),
  };
}
