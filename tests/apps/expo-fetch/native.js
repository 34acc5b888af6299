// Stands in for the native half of Expo's fetch, over React Native's native networking, which no hook sees.
import { DeviceEventEmitter, TurboModuleRegistry } from 'react-native';
import { ReadableStream } from 'web-streams-polyfill';

// Expo installs these two before any app code.
globalThis.ReadableStream = ReadableStream;
globalThis.TextDecoder = class {
  decode = (bytes) => decodeURIComponent(escape(String.fromCharCode(...new Uint8Array(bytes))));
};

const networking = TurboModuleRegistry.get('Networking');
const encode = (text) => new TextEncoder().encode(text);

class NativeResponse {
  wire = { text: '', listeners: [] };

  get _rawHeaders() {
    return this.wire.headers;
  }
  get status() {
    return this.wire.status;
  }
  get url() {
    return this.wire.url;
  }
  addListener(name, listener) {
    this.wire.listeners.push([name, listener]);
  }
  emit(name, value) {
    if (this.wire.isStreaming) this.wire.listeners.forEach((each) => each[0] === name && each[1](value));
  }
  text() {
    return this.wire.completion.then(() => this.wire.text);
  }
  arrayBuffer() {
    return this.wire.completion.then(() => encode(this.wire.text).buffer);
  }
  async startStreaming() {
    await null;
    if (this.wire.isComplete) return encode(this.wire.text);
    this.wire.isStreaming = true;
    if (this.wire.text) this.emit('didReceiveResponseData', encode(this.wire.text));
    return null;
  }
  cancelStreaming() {
    this.wire.isStreaming = false;
  }
}

class NativeRequest {
  constructor(response) {
    this.response = response;
  }

  cancel() {
    networking.abortRequest(this.id);
    this.reject(new Error('cancelled'));
  }

  start(url, { method, headers }, body) {
    const { wire } = this.response;
    const on = (name, listener) =>
      DeviceEventEmitter.addListener(name, ([id, ...event]) => id === this.id && listener(...event));
    return new Promise((resolve, reject) => {
      this.reject = reject;
      on('didReceiveNetworkResponse', (status, received, finalUrl) => {
        resolve(Object.assign(wire, { status, headers: Object.entries(received), url: finalUrl }));
      });
      on('didReceiveNetworkIncrementalData', (text) => {
        wire.text += text;
        this.response.emit('didReceiveResponseData', encode(text));
      });
      wire.completion = new Promise((complete) =>
        on('didCompleteNetworkResponse', (error) => {
          if (error) return reject(new Error(error));
          complete((wire.isComplete = true));
          this.response.emit('didComplete');
        }),
      );
      const data = body ? { string: new TextDecoder().decode(body) } : {};
      const query = { method, url, data, responseType: 'text', incrementalUpdates: true };
      networking.sendRequest({ ...query, headers: Object.fromEntries(headers) }, (id) => (this.id = id));
    });
  }
}

export const ExpoFetchModule = { NativeRequest, NativeResponse };
