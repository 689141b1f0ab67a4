import { authorization } from '../../token.js';
import { saveFile } from '../saveFile.js';

interface Answer {
  id?: string;
  errors?: { message: string }[];
}

const refusal = (answer: Answer | null): Error =>
  new Error(answer?.errors?.[0].message ?? 'The server did not take the file.');

/** Streams a file to the server, and gives the upload's id. Unlike `fetch`, XMLHttpRequest reports progress. */
export function uploadFile(
  file: File,
  { onSent, signal }: { onSent: (bytes: number) => void; signal: AbortSignal },
): Promise<string> {
  const request = Object.assign(new XMLHttpRequest(), { responseType: 'json' });
  request.open('POST', `/uploads?${new URLSearchParams({ name: file.name })}`);
  for (const [name, value] of Object.entries({ ...authorization(), 'content-type': 'application/octet-stream' })) {
    request.setRequestHeader(name, value);
  }
  return new Promise((resolve, reject) => {
    request.upload.onprogress = ({ loaded }) => onSent(loaded);
    request.onloadend = () => {
      const answer = request.response as Answer | null;
      if (answer?.id) resolve(answer.id);
      else reject(refusal(answer));
    };
    signal.addEventListener('abort', () => request.abort());
    request.send(file);
  });
}

/** Saves one of the API's `downloads`. A plain link could not carry the token. */
export async function downloadFile(url: string): Promise<void> {
  const response = await fetch(url, { headers: authorization() });
  if (!response.ok) throw refusal((await response.json()) as Answer);
  const name = /filename="([^"]+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1];
  saveFile(await response.blob(), name ?? url.split('/').at(-1)!);
}
