// NetInfo: on Wi-Fi, unless the host is offline.

/** @import { StandIn } from '../../types' */

/** @type {StandIn} */
module.exports = ({ options, emitter, inert, later }) => {
  // Without isInternetReachable, the library would find out by asking a server of Google's.
  const state = options.offline
    ? { type: 'none', isConnected: false, isInternetReachable: false, details: null }
    : {
        type: 'wifi',
        isConnected: true,
        isInternetReachable: true,
        details: { isConnectionExpensive: false },
      };
  return {
    modules: {
      RNCNetInfo: { ...emitter, ...inert('configure'), getCurrentState: later(() => ({ ...state })) },
    },
  };
};
