const AUTHORS = ['동네빵집', '주말산책', '책한모금', '초록베란다', '느린주방'];

const STORIES = [
  ['오늘의 소금빵', '아침 여덟 시에 첫 판이 나옵니다.'],
  ['한강 자전거 길', '망원에서 뚝섬까지, 바람이 좋았어요.'],
  ['이달의 책', '출근길에 읽기 좋은 단편집입니다.'],
  ['바질 키우기', '물은 아침에, 햇빛은 여섯 시간.'],
  ['십 분 된장국', '멸치 육수만 있으면 금방이에요.'],
  ['호밀빵 굽는 날', '하룻밤 천천히 발효했습니다.'],
  ['북한산 둘레길', '초보도 두 시간이면 충분해요.'],
  ['헌책방 나들이', '절판된 시집을 찾았습니다.'],
  ['몬스테라 새잎', '한 달 만에 잎이 펴졌어요.'],
  ['감자 수프', '버터 한 조각이 비결입니다.'],
];

const COUNT = 50;

exports.posts = Array.from({ length: COUNT }, (_, index) => {
  const [title, body] = STORIES[index % STORIES.length];
  const part = Math.floor(index / STORIES.length) + 1;
  return {
    id: index + 1,
    author: AUTHORS[index % AUTHORS.length],
    title: part === 1 ? title : `${title} ${part}`,
    body,
    likes: ((index * 7 + 11) % 40) + 1,
  };
});
