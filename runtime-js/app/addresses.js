'use strict';

// Where the computer may be, seen from the device.

const { Platform } = require('react-native');
const { bundleUrl } = require('./identity');

const LOOPBACK = '127.0.0.1';
const ANDROID_EMULATORS_HOST = '10.0.2.2';
// Never a public name: under an Expo tunnel that is someone else's server.
const LOCAL_NETWORK =
  /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01])|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+|[\w-]+\.local)$/;

function isAndroidEmulator() {
  const { Fingerprint, Model } = Platform.constants;
  return (
    Platform.OS === 'android' && /generic|emulator|sdk_gphone|google_sdk/i.test(`${Fingerprint} ${Model}`)
  );
}

function hubHosts() {
  // iOS allows plain traffic to `localhost` by name; Android's debug builds list it too.
  const hosts = [globalThis.__rnmcpHeadless ? LOOPBACK : 'localhost'];
  if (isAndroidEmulator()) hosts.push(ANDROID_EMULATORS_HOST);
  const metro = /^https?:\/\/([^/:]+)/.exec(bundleUrl())?.[1] ?? '';
  if (LOCAL_NETWORK.test(metro) && !hosts.includes(metro)) hosts.push(metro);
  return hosts;
}

module.exports = { hubHosts };
