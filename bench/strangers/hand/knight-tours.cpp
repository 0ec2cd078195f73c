#include <cstdint>
#include <cstdio>
#include <cstdlib>

uint64_t jumps[64];

long long tours(int at, uint64_t left) {
  if (left == 0) return 1;
  long long count = 0;
  for (uint64_t open = jumps[at] & left; open != 0; open &= open - 1)
    count += tours(__builtin_ctzll(open), left ^ (open & -open));
  return count;
}

int main() {
  int h, w;
  scanf("%d %d", &h, &w);
  for (int a = 0; a < h * w; ++a)
    for (int b = 0; b < h * w; ++b)
      if (abs((a / w - b / w) * (a % w - b % w)) == 2) jumps[a] |= 1ULL << b;
  printf("%lld\n", tours(0, (~0ULL >> (64 - h * w)) - 1));
}
