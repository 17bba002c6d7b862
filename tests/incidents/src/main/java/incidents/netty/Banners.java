package incidents.netty;

import incidents.harness.Fault;

/** Scales the banners that sellers upload. */
final class Banners {
    int scaleBanner() {
        int side = Fault.isOn("netty-banner") ? 3400 : 100;
        int[] pixels = new int[side * side];
        for (int filter = 0; filter < 8; filter++) {
            pixels = applyFilter(pixels, side);
        }
        return pixels[0];
    }

    private static int[] applyFilter(int[] pixels, int side) {
        int[] result = new int[pixels.length];
        for (int row = 0; row < side; row++) {
            result[row * side] = pixels[row * side] + 1;
        }
        return result;
    }
}
