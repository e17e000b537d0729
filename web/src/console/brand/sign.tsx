import type { ComponentChildren, JSX } from "preact";
import { QrCode } from "../../ui/qr";

export const USUAL_COLOR = "#0e6660";

export interface Brand {
  name?: string | undefined;
  color?: string | undefined;
  logoUrl?: string | undefined;
}

interface SignProps {
  brand: Brand;
  /** What the code stands for, for a screen reader. */
  name: string;
  link: string;
  /** Above the code. */
  heading: ComponentChildren;
  /** Below the code. */
  children: ComponentChildren;
}

/** One printed code. It is black on white in the dark theme too, as it will be on paper. */
export function Sign({ brand, name, link, heading, children }: SignProps): JSX.Element {
  return (
    <div class="sign" style={{ "--brand": brand.color ?? USUAL_COLOR }}>
      {(brand.name || brand.logoUrl) && (
        <div class="owner">
          {brand.logoUrl && <img src={brand.logoUrl} alt="" />}
          <bdi>{brand.name}</bdi>
        </div>
      )}
      <div class="subject">{heading}</div>
      <QrCode text={link} label={`QR code of ${name}`} />
      <div>{children}</div>
    </div>
  );
}
