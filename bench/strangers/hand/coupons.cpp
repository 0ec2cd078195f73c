#include <cstdio>
#include <queue>
#include <vector>

int main() {
  int n, m, k;
  scanf("%d %d %d", &n, &m, &k);
  std::vector<std::vector<std::pair<int, int>>> out(n);
  for (int i = 0, a, b, c; i < m && scanf("%d %d %d", &a, &b, &c) == 3; ++i) out[a].push_back({b, c});
  std::vector<long long> best(size_t(n) * (k + 1), 1LL << 62);
  using Entry = std::pair<long long, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto relax = [&](int id, long long d) {
    if (d < best[id]) open.push({best[id] = d, id});
  };
  relax(0, 0);
  while (!open.empty()) {
    const auto [d, id] = open.top();
    open.pop();
    if (d != best[id]) continue;
    const int city = id / (k + 1), used = id % (k + 1);
    if (city == n - 1) return printf("%lld\n", d), 0;
    for (auto [to, fare] : out[city]) {
      relax(to * (k + 1) + used, d + fare);
      if (used < k) relax(to * (k + 1) + used + 1, d + fare / 2);
    }
  }
  puts("-1");
}
