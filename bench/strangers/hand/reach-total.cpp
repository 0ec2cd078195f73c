#include <cstdio>
#include <vector>

int n;
std::vector<signed char> memo;

bool wins(unsigned used, int left) {
  if (left <= 0) return false;
  if (memo[used] != 0) return memo[used] > 0;
  for (int number = n; number >= 1; --number)
    if (!(used >> (number - 1) & 1) && !wins(used | 1u << (number - 1), left - number)) return memo[used] = 1;
  memo[used] = -1;
  return false;
}

int main() {
  int target;
  scanf("%d %d", &n, &target);
  memo.resize(size_t(1) << n);
  printf("%d\n", n * (n + 1) / 2 < target ? 0 : wins(0, target) ? 1 : -1);
}
