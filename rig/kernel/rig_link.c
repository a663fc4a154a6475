// SPDX-License-Identifier: MIT OR GPL-2.0
#include <linux/amba/serial.h>
#include <linux/interrupt.h>
#include <linux/io.h>

#include "rig_link.h"

#define HEAD 3

static void __iomem *uart;
static DEFINE_RAW_SPINLOCK(sending);
static void (*listeners[256])(const u8 *body, int size);

static void put(const u8 *bytes, int size)
{
	while (size--)
		writel(*bytes++, uart + UART01x_DR); /* QEMU's UART is never full */
}

void rig_send(u8 kind, const void *head, int head_size, const void *rest, int rest_size)
{
	int size = head_size + rest_size;
	u8 start[HEAD] = { kind, size & 0xff, size >> 8 };
	unsigned long flags;

	raw_spin_lock_irqsave(&sending, flags);
	put(start, HEAD);
	put(head, head_size);
	put(rest, rest_size);
	raw_spin_unlock_irqrestore(&sending, flags);
}
EXPORT_SYMBOL_GPL(rig_send);

void rig_listen(u8 kind, void (*hear)(const u8 *body, int size))
{
	WRITE_ONCE(listeners[kind], hear);
}
EXPORT_SYMBOL_GPL(rig_listen);

static irqreturn_t receive(int irq, void *unused)
{
	static u8 frame[HEAD + RIG_LONGEST_BODY];
	static int have;

	while (!(readl(uart + UART01x_FR) & UART01x_FR_RXFE)) {
		frame[have++] = readl(uart + UART01x_DR);
		if (have < HEAD || have < HEAD + min(frame[1] | frame[2] << 8, RIG_LONGEST_BODY))
			continue;
		if (listeners[frame[0]])
			listeners[frame[0]](frame + HEAD, have - HEAD);
		have = 0;
	}
	return IRQ_HANDLED;
}

static int probe(struct platform_device *device)
{
	int error;

	uart = devm_platform_ioremap_resource(device, 0);
	if (IS_ERR(uart))
		return PTR_ERR(uart);
	error = devm_request_irq(&device->dev, platform_get_irq(device, 0), receive, 0, KBUILD_MODNAME, NULL);
	if (error)
		return error;
	writel(UART01x_LCRH_WLEN_8 | UART01x_LCRH_FEN, uart + UART011_LCRH);
	writel(UART01x_CR_UARTEN | UART011_CR_TXE | UART011_CR_RXE, uart + UART011_CR);
	writel(UART011_RXIM | UART011_RTIM, uart + UART011_IMSC);
	return 0;
}

RIG_DRIVER("rig,link", probe, "Carries the wires of a Pi's header out of QEMU");
