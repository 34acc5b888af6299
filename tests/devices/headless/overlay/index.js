// The example app, which a test can replace with an element of its own.

import { createElement, useState } from 'react';
import * as RN from 'react-native';
import App from './src/App';

const seen = [];
const note = (name) => (event) => seen.push(event?.nativeEvent ? [name, event.nativeEvent] : [name, event]);
globalThis.testing = { RN, h: createElement, useState, seen, note };

function Root() {
  const [element, show] = useState(createElement(App));
  globalThis.testing.show = show;
  return element;
}

RN.AppRegistry.registerComponent('MorningFeed', () => Root);
