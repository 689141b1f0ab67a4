import type { RequestHandler } from 'express';
import { requireInput, requireName } from '../base/requireInput.js';
import type { Store } from '../store/Store.js';
import { refuseLargeUpload, saveUpload } from '../store/uploads.js';

/** `POST /uploads?name=FILE` stores its body for an import, and answers with the upload's id. */
export function uploadRoute(store: Store): RequestHandler {
  return async (request, response) => {
    const { name = 'upload' } = request.query;
    requireInput(typeof name === 'string', 'Give one `name`.');
    requireInput(!request.is('multipart'), "Send the file's bytes as the body (curl --data-binary), not as a form.");
    const size = Number(request.headers['content-length'] ?? 0);
    refuseLargeUpload(size);
    await store.disk.requireRoom(size);
    // The request must outlive a failure to store it, or that could not be answered.
    const bytes = request.iterator({ destroyOnReturn: false });
    const upload = await saveUpload(store, requireName('a file', name), bytes);
    response.status(201).json({ id: upload.id, name: upload.name, digest: upload.digest });
  };
}
