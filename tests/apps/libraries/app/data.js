import { useQuery } from '@tanstack/react-query';
import axios from 'axios';
import { useLocalSearchParams } from 'expo-router';
import { useState } from 'react';
import { Button, Text, View } from 'react-native';
import { useDispatch, useSelector } from 'react-redux';
import { cart } from '../cart';

export default function Data() {
  const { api } = useLocalSearchParams();
  const [heard, hear] = useState('nothing');
  const count = useSelector((state) => state.cart.count);
  const dispatch = useDispatch();
  const user = useQuery({
    queryKey: ['user'],
    queryFn: () => fetch(`${api}/user`).then((reply) => reply.json()),
  });
  const post = () =>
    axios.post(`${api}/echo`, { count }).then(
      ({ data }) => hear(`echoed ${data.count}`),
      (error) => hear(error.message),
    );
  return (
    <View>
      <Text testID="heard">{heard}</Text>
      <Text testID="count">{count} in the cart</Text>
      <Text testID="user">{user.data?.name ?? user.status}</Text>
      <Button title="Add" onPress={() => dispatch(cart.actions.added())} />
      <Button title="Refetch" onPress={() => user.refetch()} />
      <Button title="Post" onPress={post} />
    </View>
  );
}
