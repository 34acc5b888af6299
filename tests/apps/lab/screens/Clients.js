// The ways in which apps make requests. Each gives the status and the body as text, or how it failed.
import axios from 'axios';
import { useState } from 'react';
import { Button } from 'react-native';

const fromBytes = (buffer) => decodeURIComponent(escape(String.fromCharCode(...new Uint8Array(buffer))));

const fromBlob = (blob) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.readAsText(blob);
  });

function xhr(responseType, read) {
  return (url, { timeout = 0, signal, onprogress } = {}) =>
    new Promise((resolve) => {
      const request = new XMLHttpRequest();
      request.open('GET', url);
      Object.assign(request, { responseType, timeout, onprogress });
      request.onload = async () => resolve(`${request.status} ${await read(request.response)}`);
      for (const end of ['error', 'timeout', 'abort']) request.addEventListener(end, () => resolve(end));
      signal?.addEventListener('abort', () => request.abort());
      request.send();
    });
}

export const clients = {
  text: xhr('text', String),
  json: xhr('json', JSON.stringify),
  arraybuffer: xhr('arraybuffer', fromBytes),
  blob: xhr('blob', fromBlob),
  fetch: (url, { signal } = {}) =>
    fetch(url, { signal }).then(
      async (reply) => `${reply.status} ${await reply.text()}`,
      // Expo's fetch says it in the message alone.
      (error) =>
        error.name === 'AbortError' || /^fetch failed: .*aborted/.test(error.message) ? 'abort' : 'error',
    ),
  axios: (url, options) =>
    axios.get(url, { ...options, validateStatus: null }).then(
      (reply) => `${reply.status} ${JSON.stringify(reply.data)}`,
      (error) => ({ ERR_CANCELED: 'abort', ECONNABORTED: 'timeout' })[error.code] ?? 'error',
    ),
};

export async function each(url, options) {
  const answers = [];
  for (const client of Object.values(clients)) answers.push(await client(url, options));
  return answers;
}

export const openSocket = (url) =>
  new Promise((resolve) => {
    const socket = new WebSocket(url);
    socket.onopen = socket.onclose = () => resolve(socket);
  });

export function Loader({ client, url }) {
  const [title, setTitle] = useState('Load');
  const onprogress = ({ target }) => target.responseType === 'text' && setTitle(target.responseText.trim());
  return (
    <Button testID="load" title={title} onPress={() => clients[client](url, { onprogress }).then(setTitle)} />
  );
}
