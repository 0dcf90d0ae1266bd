// The yardstick for the lights suite: a vectorised Gray-code walk over a coset.
// Usage: lights_gray BITS NULLITY. Prints the CPU seconds for each word, then the least weight.
// The rate does not depend on the vectors, so they are random.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <random>
#include <vector>
#ifdef __AVX512VPOPCNTDQ__
#include <immintrin.h>
#endif

using Line = uint64_t __attribute__((vector_size(64)));

static Line count_bits(Line line) {
#ifdef __AVX512VPOPCNTDQ__
    return (Line)_mm512_popcnt_epi64((__m512i)line);
#else
    for (int lane = 0; lane < 8; lane++) line[lane] = __builtin_popcountll(line[lane]);
    return line;
#endif
}

static uint64_t add_lanes(Line line) {
#ifdef __AVX512VPOPCNTDQ__
    return _mm512_reduce_add_epi64((__m512i)line);
#else
    uint64_t sum = 0;
    for (int lane = 0; lane < 8; lane++) sum += line[lane];
    return sum;
#endif
}

// The length is a constant, so that the word stays in registers.
template <int LINES> uint64_t walk(int lines, const Line *rows, int nullity) {
    if constexpr (LINES > 1)
        if (lines < LINES) return walk<LINES - 1>(lines, rows, nullity);
    Line word[LINES];
    std::copy_n(rows + nullity * LINES, LINES, word);
    uint64_t least = UINT64_MAX;
    for (uint64_t step = 1; step >> nullity == 0; step++) {
        const Line *row = rows + __builtin_ctzll(step) * LINES;
        Line counts = {};
        for (int line = 0; line < LINES; line++) counts += count_bits(word[line] ^= row[line]);
        least = std::min(least, add_lanes(counts));
    }
    return least;
}

int main(int argc, char **argv) {
    constexpr int MAX_LINES = 13;
    if (argc != 3) return 2;
    int lines = (std::atoi(argv[1]) + 511) / 512, nullity = std::atoi(argv[2]);
    if (lines > MAX_LINES) return 2;
    std::mt19937_64 random;
    std::vector<Line> rows((nullity + 1) * lines);
    for (Line &line : rows)
        for (int lane = 0; lane < 8; lane++) line[lane] = random();
    std::clock_t start = std::clock();
    uint64_t least = walk<MAX_LINES>(lines, rows.data(), nullity);
    double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
    std::printf("%g %llu\n", seconds / double(1ULL << nullity), (unsigned long long)least);
}
