import { configureStore, createSlice } from '@reduxjs/toolkit';

export const cart = createSlice({
  name: 'cart',
  initialState: { count: 0 },
  reducers: { added: (state) => void state.count++ },
});

export const store = configureStore({ reducer: { cart: cart.reducer } });
