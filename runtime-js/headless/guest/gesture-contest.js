// The gestures under a finger, and which of them wins: states, waiting for another, and running together.

/** @import { Point, Props, View } from '../types' */
/** @typedef {{ tag: number, name: string, config: Props }} Handler */
/** @typedef {(kind: 'StateChange' | 'Event' | 'TouchEvent', event: Props, data?: Props) => void} Send */

const { pointIn } = require('./geometry');
const { now, startTimer, stopTimer, takeTouch } = require('./native');

const STATE = { undetermined: 0, failed: 1, began: 2, cancelled: 3, active: 4, end: 5 };
const TOUCH = { down: 1, move: 2, up: 3, cancelled: 4 };
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Those that have begun and not finished, innermost first. @type {Map<Handler, Attempt>} */
const attempts = new Map();

/** @param {Attempt} one @param {string} relation @param {Attempt} other */
const names = (one, relation, other) => one.handler.config[relation]?.includes(other.handler.tag);

class Attempt {
  /** @param {Handler} handler @param {View} view @param {Send} send @param {Point} point */
  constructor(handler, view, send, point) {
    this.handler = handler;
    this.view = view;
    this.send = send;
    this.state = STATE.undetermined;
    this.start = this.point = point;
    this.velocity = { x: 0, y: 0 };
    this.beganAt = this.movedAt = now();
    this.taps = this.timer = 0;
    /** The state that it takes once those that it waits for have failed. */
    this.wanted = 0;
    attempts.set(handler, this);
    this.moveTo(STATE.began);
  }

  get translation() {
    return { x: this.point.x - this.start.x, y: this.point.y - this.start.y };
  }

  get isActive() {
    return this.state === STATE.active || this.wanted !== 0;
  }

  get isInside() {
    const { x, y } = pointIn(this.view, this.point);
    const { width = 0, height = 0 } = this.view.frame ?? {};
    return x >= 0 && y >= 0 && x <= width && y <= height;
  }

  get place() {
    return { ...pointIn(this.view, this.point), absoluteX: this.point.x, absoluteY: this.point.y };
  }

  get data() {
    const { translation, velocity } = this;
    return {
      ...this.place,
      translationX: translation.x,
      translationY: translation.y,
      velocityX: velocity.x,
      velocityY: velocity.y,
      duration: now() - this.beganAt,
      pointerInside: this.isInside,
      numberOfPointers: 1,
      pointerType: 0,
    };
  }

  /** @param {Point} point */
  follow(point) {
    const seconds = Math.max(now() - this.movedAt, 1) / 1000;
    this.velocity = { x: (point.x - this.point.x) / seconds, y: (point.y - this.point.y) / seconds };
    this.point = point;
    this.movedAt = now();
  }

  /** @param {keyof typeof TOUCH} phase */
  reportTouch(phase) {
    if (!this.handler.config.needsPointerData) return;
    const touches = [{ id: 0, ...this.place }];
    const numberOfTouches = phase === 'down' || phase === 'move' ? 1 : 0;
    const event = { eventType: TOUCH[phase], numberOfTouches, changedTouches: touches, allTouches: touches };
    this.send('TouchEvent', { ...event, state: this.state, pointerType: 0 });
  }

  reportMove() {
    if (this.state === STATE.active) this.send('Event', { state: this.state }, this.data);
  }

  /** @param {number} ms @param {() => void} method */
  after(ms, method) {
    stopTimer(this.timer);
    if (ms < LONGEST_TIMER_MS) this.timer = startTimer(() => method.call(this), ms);
  }

  /** @param {number} state */
  moveTo(state) {
    const oldState = this.state;
    if (state === oldState || attempts.get(this.handler) !== this) return;
    this.state = state;
    const isOver = state !== STATE.began && state !== STATE.active;
    if (isOver) attempts.delete(this.handler);
    if (state !== STATE.began) stopTimer(this.timer);
    this.send('StateChange', { state, oldState }, this.data);
    if (isOver) for (const other of [...attempts.values()]) if (other.wanted) other.claim(other.wanted);
  }

  /** @param {number} state Active, or the end by way of active. */
  claim(state) {
    if (attempts.get(this.handler) !== this) return;
    const others = [...attempts.values()].filter((other) => other !== this);
    const awaited = others.filter(
      (other) => names(this, 'waitFor', other) || names(other, 'blocksHandlers', this),
    );
    this.wanted = awaited.length > 0 && this.state !== STATE.active ? state : 0;
    if (this.wanted) return stopTimer(this.timer);
    const losers = others.filter(
      (other) => !names(this, 'simultaneousHandlers', other) && !names(other, 'simultaneousHandlers', this),
    );
    for (const loser of losers) loser.wanted = 0;
    for (const loser of losers) loser.cancel();
    if (this.handler.config.cancelsTouchesInView !== false) takeTouch();
    this.moveTo(STATE.active);
    this.moveTo(state);
  }

  activate() {
    if (!this.handler.config.manualActivation) this.claim(STATE.active);
  }

  /** A button on iOS is active from the first touch, and can still lose. */
  highlight() {
    this.moveTo(STATE.active);
  }

  succeed() {
    if (this.handler.config.manualActivation && !this.isActive) this.fail();
    else this.claim(STATE.end);
  }

  fail() {
    this.moveTo(this.state === STATE.active ? STATE.cancelled : STATE.failed);
  }

  cancel() {
    this.reportTouch('cancelled');
    this.moveTo(STATE.cancelled);
  }
}

/** What a gesture's own callback asks for through its state manager. @param {number} tag @param {number} state */
function setGestureState(tag, state) {
  const attempt = [...attempts.values()].find(({ handler }) => handler.tag === tag);
  if (state === STATE.active) attempt?.claim(state);
  else attempt?.moveTo(state);
}

module.exports = { Attempt, attempts, setGestureState };
