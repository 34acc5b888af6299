// BlobModule and FileReaderModule.

/** @import { Service } from '../../types' */

const { readBlob, storeBlob } = require('../storage');

/** @type {Service} */
module.exports = (run) => ({
  methods: {
    createBlob(/** @type {{ type: string, data: any }[]} */ parts, id) {
      const pieces = parts.map(({ type, data }) =>
        type === 'blob' ? readBlob(run, data) : Buffer.from(data),
      );
      run.blobs.set(id, Buffer.concat(pieces));
    },
    keepAsBlob: (base64) => storeBlob(run, Buffer.from(base64, 'base64')).blobId,
    releaseBlob: (id) => void run.blobs.delete(id),
    readBlobAsText: (blob, encoding) => new TextDecoder(encoding || 'utf-8').decode(readBlob(run, blob)),
    readBlobAsDataUrl: (blob) =>
      `data:${blob.type || 'application/octet-stream'};base64,${readBlob(run, blob).toString('base64')}`,
  },
});
