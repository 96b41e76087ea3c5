//! The graphics device, and the textures that frames are drawn into.

use image::RgbaImage;

use super::error::RenderError;

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A graphics device. A game that has its own can share it.
#[derive(Clone)]
pub struct Gpu {
    /// The device on which textures and pipelines are made.
    pub device: wgpu::Device,
    /// The queue to which drawing is submitted.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Nothing is drawn indirectly, and wgpu checks that with a compute shader, which some old drivers cannot compile.
    pub(crate) const UNWANTED_CHECKS: wgpu::InstanceFlags = wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;

    /// Opens the best adapter. It needs no display.
    pub fn headless() -> Result<Self, RenderError> {
        #[cfg(feature = "editor")]
        let _diverted = crate::diagnostics::logging::DivertedStderr::start();
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.flags -= Self::UNWANTED_CHECKS;
        let instance = wgpu::Instance::new(descriptor);
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| RenderError::NoAdapter(error.to_string()))?;
        #[cfg(feature = "editor")]
        log::info!("drawing with {:?}", adapter.get_info());
        let wanted = wgpu::DeviceDescriptor { required_limits: Self::limits_for(&adapter), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| RenderError::Device(error.to_string()))?;
        Ok(Self { device, queue })
    }

    /// wgpu's default limits, lowered to what an adapter has. OpenGL 3.3 has no compute shaders, and drawing needs none.
    pub(crate) fn limits_for(adapter: &wgpu::Adapter) -> wgpu::Limits {
        wgpu::Limits::default().or_worse_values_from(&adapter.limits())
    }

    pub(super) fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    pub(crate) fn adapter_name(&self) -> String {
        self.device.adapter_info().name
    }

    /// Waits until everything submitted has been drawn.
    pub fn finish(&self) -> Result<(), RenderError> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map(drop)
            .map_err(|error| RenderError::Device(error.to_string()))
    }

    pub(crate) fn texture(
        &self,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }
}

/// An offscreen picture in `Rgba8Unorm`, holding sRGB values.
pub struct Target {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
}

impl Target {
    /// The longest side of a target, in pixels. A device may have a lower limit.
    pub const MAX_SIDE: u32 = 8192;

    /// Makes a target with a width and a height in pixels.
    pub fn new(gpu: &Gpu, [width, height]: [u32; 2]) -> Result<Self, RenderError> {
        let limit = Self::MAX_SIDE.min(gpu.device.limits().max_texture_dimension_2d);
        if width.min(height) == 0 || width.max(height) > limit {
            return Err(RenderError::Size { width: width.into(), height: height.into(), limit });
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC;
        let texture = gpu.texture([width, height], FORMAT, usage);
        Ok(Self { view: texture.create_view(&Default::default()), texture })
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.texture.width(), self.texture.height()]
    }

    /// A view of its texture, for showing it in a window.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// Copies the picture back from the device.
    pub fn read(&self, gpu: &Gpu) -> Result<RgbaImage, RenderError> {
        let [width, height] = self.size();
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        buffer.slice(..).map_async(wgpu::MapMode::Read, drop);
        gpu.finish()?;
        let bytes = buffer.slice(..).get_mapped_range().map_err(|error| RenderError::Device(error.to_string()))?;
        let mut image = RgbaImage::new(width, height);
        for (row, padded) in image.chunks_exact_mut(width as usize * 4).zip(bytes.chunks_exact(stride as usize)) {
            row.copy_from_slice(&padded[..row.len()]);
        }
        Ok(image)
    }
}
